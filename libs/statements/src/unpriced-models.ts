import { labelNames, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, type DayRange, groupedBy, rankedBy } from '@tokentab/platform';
import { Spend, spendBy } from '@tokentab/reports';
import { checkSeesWholeOrg, isTooFewFor } from './groups';

export interface UnpricedModel {
  model: string;
  /** Null where too few people used it for a sum to be shown. An admin still needs its name, to price it. */
  volume: { requests: bigint; tokens: bigint; reportedCost: bigint; firstDay: Day; lastDay: Day } | null;
}

/** Most requests first. */
export async function unpricedModels(reader: Reader, range: DayRange): Promise<UnpricedModel[]> {
  checkSeesWholeOrg(reader);
  const everyone = readerOfEveryone(reader);
  const names = await labelNames(reader, 'MODEL');
  const models = (await spendBy(everyone, range, ['MODEL']))
    .filter(({ spend }) => spend.unpricedRequests > 0n)
    .map(({ keys }) => names.get(keys[0] as number) as string);
  if (models.length === 0) return [];

  // A price starts with a day, so a model's days are taken to be priced or unpriced as wholes.
  const days = (await spendBy(everyone, { ...range, models }, ['MODEL', 'DAY', 'MEMBER'])).filter(
    ({ spend }) => spend.unpricedRequests > 0n,
  );
  const unpriced = [...groupedBy(days, ({ keys }) => keys[0] as number)].map(([id, own]) => {
    const spend = Spend.of(own.map((group) => group.spend));
    const used = own.map(({ keys }) => keys[1] as Day).sort();
    const volume = {
      requests: spend.unpricedRequests,
      tokens: spend.contextTokens + spend.outputTokens,
      reportedCost: spend.reportedCost,
      firstDay: used[0] as Day,
      lastDay: used.at(-1) as Day,
    };
    const people = new Set(own.map(({ keys }) => keys[2])).size;
    return { model: names.get(id) as string, volume: isTooFewFor(reader, people) ? null : volume };
  });
  return rankedBy(
    unpriced.sort((a, b) => (a.model < b.model ? -1 : 1)),
    ({ volume }) => volume?.requests ?? 0n,
  );
}
