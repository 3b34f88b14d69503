import type { Amount, Remedy } from '@tokentab/reports';
import type { SavingStep } from '@tokentab/telemetry';

export type OpportunityKind =
  Remedy | 'CACHE_MISSES' | 'CHEAPER_MODEL' | 'LONG_PROMPTS' | 'FAST_MODE' | 'FEWER_SEATS' | 'MORE_SEATS';

/** One way to spend less, with what it would have saved over a range. */
export interface Opportunity extends SavingStep {
  kind: OpportunityKind;
  saving: Omit<Amount, 'total'>;
  evidence: string;
  /** What an estimate takes for granted. A measured saving has none. */
  assumptions: string[];
}

export const TOO_FEW = 'Too few people are behind it to say more.';
