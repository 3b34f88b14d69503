import type { Part } from './cell';
import type { Share, Spend } from './spend';

const TOKENS: Part[] = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'];

/** What each figure of a spend, or of a share, is worked out from. */
const PARTS_OF = new Map<string, Part[]>(
  Object.entries({
    requests: ['requests'],
    inputTokens: ['inputTokens'],
    outputTokens: ['outputTokens'],
    cacheReadTokens: ['cacheReadTokens'],
    cacheWriteTokens: ['cacheWriteTokens'],
    cost: ['costNanos'],
    reportedCost: ['reportedNanos'],
    unpricedRequests: ['unpricedRequests'],
    tokenBilledCost: ['billingMode', 'costNanos'],
    subscriptionValue: ['billingMode', 'costNanos'],
    unknownBillingCost: ['billingMode', 'costNanos'],
    narration: ['isNarration', 'inShares'],
    overhead: ['category', 'inShares'],
    ofCost: ['costNanos'],
    ofRequests: ['requests'],
    ofTokens: TOKENS,
    ofWeightedTokens: [...TOKENS, 'cacheWrite1hTokens'],
    ofCacheReads: ['cacheReadTokens'],
  } satisfies Partial<Record<keyof Spend | keyof Share, Part[]>>),
);

/** What must be read to give the figures among these names. The cost always is, since it ranks. */
export function partsFor(names: Iterable<string>): Part[] {
  return [
    ...new Set<Part>([
      'costNanos',
      ...[...names].flatMap((name) => PARTS_OF.get(name.replace(/OrNull$/, '')) ?? []),
    ]),
  ];
}
