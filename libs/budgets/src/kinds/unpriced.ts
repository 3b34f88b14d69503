import type { Census } from '@tokentab/orgs';
import { addDays, type DayRange, groupedBy } from '@tokentab/platform';
import { fewestBehindSplit, fewestOf, headCount, type Spend, spendBy } from '@tokentab/reports';
import { type Check, movedIn } from '../alerts/check-scope';
import { spendOf } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { FOR_GOOD, type Trigger, unraised } from '../alerts/raised';
import { pricedAt } from '../priced-models';

type UnpricedModel = Trigger & { subject: { kind: 'model'; id: number } };

const LOOK_BACK_DAYS = 7;

/** It goes by requests and not by cost, which is 0 where the client reports none. So the kind can have no headroom. */
export async function checkUnpriced(check: Check): Promise<undefined> {
  const days = { from: addDays(check.today, 1 - LOOK_BACK_DAYS), to: check.today };
  const fresh = await newlyUnpriced(check, days);
  if (fresh.length === 0) return;

  // By day, since a model whose own rates have ended has priced days too.
  const all = await spendBy(check.reader, days, ['MODEL', 'DAY', 'MEMBER']);
  const byModel = groupedBy(all.filter(isUnpriced), ({ keys }) => keys[0] as number);
  await raise(check, fresh, (some, census) => {
    const people = fewestBehindAny(census, spendOf(all), [...byModel.values()].map(spendOf));
    const lines = some.map(({ subject }) => {
      const { unpricedRequests, cost } = spendOf(byModel.get(subject.id) ?? []);
      return { subject, people, requests: Number(unpricedRequests), cost };
    });
    // In the order in which they were first seen, since a ranking would tell of withheld amounts.
    return { kind: 'UNPRICED_MODEL', days, lines: lines.sort((a, b) => a.subject.id - b.subject.id) };
  });
}

const isUnpriced = ({ spend }: { spend: Spend }): boolean => spend.unpricedRequests > 0n;

async function newlyUnpriced(check: Check, days: DayRange): Promise<UnpricedModel[]> {
  const memberIds = movedIn(check, days);
  if (memberIds?.length === 0) return [];
  const used = await spendBy(check.reader, { ...days, memberIds }, ['MODEL']);
  const open = await unraised<UnpricedModel>(
    check,
    used.filter(isUnpriced).map(({ keys }) => ({
      subject: { kind: 'model', id: keys[0] as number },
      period: FOR_GOOD,
      threshold: 0,
      limit: 0n,
    })),
  );
  if (open.length === 0) return [];
  // A price may start after the requests, or still be on its way through them.
  const isPriced = await pricedAt(check.reader, check.now);
  return open.filter(({ subject }) => !isPriced(subject.id));
}

/** The models add up to the total's unpriced requests, so the amounts of some would give away those of the rest. */
function fewestBehindAny(census: Census, total: Spend, models: Spend[]): number {
  return fewestOf([
    fewestBehindSplit(census, 'unpriced', total.portions),
    ...models.map(({ portions }) => headCount(census, portions)),
  ]);
}
