import { labelNames, minimumOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, type DayRange, groupedBy, rankedBy } from '@tokentab/platform';
import { areFew, Spend, spendBy, withheldOf } from '@tokentab/reports';
import { checkSeesWholeOrg } from './groups';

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
    return { model: names.get(id) as string, volume, portions: spend.portions };
  });
  // They add up to the unpriced requests of the total.
  const withheld = withheldOf([rankedBy(unpriced, ({ volume }) => volume.requests)], (some) =>
    areFew(
      minimumOf(reader),
      some.flatMap(({ portions }) => portions),
    ),
  );
  return rankedBy(
    unpriced
      .map((each) => ({ model: each.model, volume: withheld.has(each) ? null : each.volume }))
      .sort((a, b) => (a.model < b.model ? -1 : 1)),
    ({ volume }) => volume?.requests ?? 0n,
  );
}
