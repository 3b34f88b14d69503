import type { Reader } from '@tokentab/orgs';
import { type DayRange, remembered } from '@tokentab/platform';
import type { Budget } from './load';
import { allStandingsIn } from './standings';

/** With more members, one of them is always close, and looking at all would cost more than the checks that it saves. */
const MOST_MEMBERS = 500;
/** More than an organisation can spend. */
const BOUNDLESS = 10n ** 20n;

/** The least new spend that could take any subject past a threshold. Undefined where it is not worth finding out. */
export async function headroomOf(
  reader: Reader,
  budget: Budget,
  days: DayRange,
  now: Date,
): Promise<bigint | undefined> {
  if (budget.paused) return BOUNDLESS;
  if (budget.scope === 'EACH_MEMBER' && (await hasManyMembers(reader))) return undefined;
  const limits = [
    budget.limitNanos,
    ...[...budget.exceptions, ...budget.groupLimits].flatMap(({ limitNanos }) => limitNanos ?? []),
  ];
  // Those who have spent nothing yet have no standing.
  const newcomers = budget.scope.startsWith('EACH') ? limits.map((limit) => ({ limit, spent: 0n })) : [];
  let least = BOUNDLESS;
  for (const { limit, spent } of [...(await allStandingsIn(reader, budget, days, now)), ...newcomers]) {
    for (const percent of budget.thresholdPercents) {
      const left = (limit * BigInt(percent) + 99n) / 100n - spent;
      if (left > 0n && left < least) least = left;
    }
  }
  return least;
}

function hasManyMembers(reader: Reader): Promise<boolean> {
  return remembered(reader, 'many members', async () => {
    const { orgId, tx } = reader;
    return (
      (await tx.$executeRaw`SELECT FROM members WHERE org_id = ${orgId} OFFSET ${MOST_MEMBERS} LIMIT 1`) > 0
    );
  });
}
