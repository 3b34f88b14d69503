import type { Reader } from '@tokentab/orgs';
import { countOf, sumOf } from '@tokentab/platform';
import { NOTE_TOKENS } from '@tokentab/telemetry';
import { type Amount, amountOf } from '../amount';
import type { SpendFilter } from '../filter';
import { admit, type Admitted, type Figure, type Split, splitsOfPart, unless } from '../privacy';
import { Spend } from '../spend';
import { spendBy, totalSpend } from '../spend-by';
import { sumBy } from '../sums';

export type Remedy = 'DISABLE_NARRATION' | 'SHORT_NOTES_NARRATION' | 'DISABLE_SUGGESTIONS';

export interface Saving extends Amount {
  remedy: Remedy;
  estimated: boolean;
  assumptions: string[];
  unpricedRequests: Figure;
}

const NOTES_ASSUMPTIONS = [
  'Which requests were forks is inferred from their token counts.',
  `Each fork becomes one note of ${countOf(NOTE_TOKENS, 'uncached input token')}, with the same reply.`,
  "The note runs on Haiku where the request looks like an API key's, and otherwise on the agent's model.",
  'A fork that cost less than its note, or whose model has no price, saves nothing.',
];

/** The two remedies for narration are alternatives, and don't add up. */
export async function savings(caller: Reader, filter: SpendFilter): Promise<Saving[]> {
  const reader = await admit(caller, filter);
  const splitsOf = await splitFinder(reader, filter);
  const sums = await sumBy(
    reader,
    filter,
    ['CATEGORY', 'BILLING_MODE'],
    ['cost_nanos', 'notes_saving_nanos', 'unpriced_requests'],
  );
  const saving = (
    remedy: Remedy,
    category: 'NARRATION' | 'SUGGESTION',
    measure: 'cost_nanos' | 'notes_saving_nanos',
  ): Saving => {
    const rows = sums.filter(({ keys }) => keys[0] === category);
    const estimated = measure === 'notes_saving_nanos';
    const shown = splitsOf(category, estimated);
    return {
      remedy,
      ...amountOf(
        rows,
        ({ keys }) => keys[1],
        (row) => row[measure],
        shown,
      ),
      estimated,
      assumptions: estimated ? NOTES_ASSUMPTIONS : [],
      unpricedRequests: unless(
        splitsOf(category, false)?.includes('unpriced') === false,
        sumOf(rows, (row) => row.unpriced_requests),
      ),
    };
  };
  return [
    saving('DISABLE_NARRATION', 'NARRATION', 'cost_nanos'),
    saving('SHORT_NOTES_NARRATION', 'NARRATION', 'notes_saving_nanos'),
    saving('DISABLE_SUGGESTIONS', 'SUGGESTION', 'cost_nanos'),
  ];
}

/** What a saving on a category, or on its forks alone, may show. Undefined is everything. */
async function splitFinder(
  reader: Admitted,
  filter: SpendFilter,
): Promise<(category: 'NARRATION' | 'SUGGESTION', forksAlone: boolean) => Split[] | undefined> {
  if (reader.minimum === undefined) return () => undefined;
  const total = await totalSpend(reader, filter, ['costNanos']);
  const groups = await spendBy(reader, filter, ['CATEGORY', 'FORK'], ['costNanos']);
  return (category, forksAlone) => {
    if (!total.shows(category === 'NARRATION' ? 'narration' : 'suggestions')) return [];
    const side = (inside: boolean): Spend =>
      Spend.of(
        groups
          .filter(({ keys }) => (keys[0] === category && (!forksAlone || keys[1] === true)) === inside)
          .map(({ spend }) => spend),
      );
    return splitsOfPart(reader, total, side(true).portions, side(false).portions);
  };
}
