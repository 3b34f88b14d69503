import type { Reader } from '@tokentab/orgs';
import { countOf, sumOf } from '@tokentab/platform';
import { type Category, NOTE_TOKENS } from '@tokentab/telemetry';
import { type Amount, amountOf } from '../amount';
import type { SpendFilter } from '../filter';
import { admit } from '../privacy';
import { sumBy } from '../sums';

export type Remedy = 'DISABLE_NARRATION' | 'SHORT_NOTES_NARRATION' | 'DISABLE_SUGGESTIONS';

export interface Saving extends Amount {
  remedy: Remedy;
  estimated: boolean;
  assumptions: string[];
  unpricedRequests: bigint;
}

const NOTES_ASSUMPTIONS = [
  'Which requests were forks is inferred from their token counts.',
  `Each fork becomes one note of ${countOf(NOTE_TOKENS, 'uncached input token')}, with the same reply.`,
  "The note runs on Haiku where the request looks like an API key's, and otherwise on the agent's model.",
  'A fork that cost less than its note, or whose model has no price, saves nothing.',
];

/** The two remedies for narration are alternatives, and don't add up. */
export async function savings(reader: Reader, filter: SpendFilter): Promise<Saving[]> {
  const sums = await sumBy(
    await admit(reader, filter),
    filter,
    ['CATEGORY', 'BILLING_MODE'],
    ['cost_nanos', 'notes_saving_nanos', 'unpriced_requests'],
  );
  const saving = (
    remedy: Remedy,
    category: Category,
    measure: 'cost_nanos' | 'notes_saving_nanos',
  ): Saving => {
    const rows = sums.filter(({ keys }) => keys[0] === category);
    const estimated = measure === 'notes_saving_nanos';
    return {
      remedy,
      ...amountOf(
        rows,
        ({ keys }) => keys[1],
        (row) => row[measure],
      ),
      estimated,
      assumptions: estimated ? NOTES_ASSUMPTIONS : [],
      unpricedRequests: sumOf(rows, (row) => row.unpriced_requests),
    };
  };
  return [
    saving('DISABLE_NARRATION', 'NARRATION', 'cost_nanos'),
    saving('SHORT_NOTES_NARRATION', 'NARRATION', 'notes_saving_nanos'),
    saving('DISABLE_SUGGESTIONS', 'SUGGESTION', 'cost_nanos'),
  ];
}
