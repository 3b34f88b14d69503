import { ALWAYS, type Reader } from '@tokentab/orgs';
import { addDays, type Day, type DayRange, remembered } from '@tokentab/platform';
import { totalSpend } from '@tokentab/reports';
import { type Limits, limitsIn } from './limits';
import type { Budget } from './load';
import { allStandingsIn } from './standings';

/** With more members, one of them is always close, and looking at all would cost more than the checks that it saves. */
const MOST_MEMBERS = 500;
/** More than an organisation can spend. */
const BOUNDLESS = 10n ** 20n;

/**
 * The least new spend that could take any subject past a threshold, in these periods or any later one. So it outlasts
 * midnight, when all organisations would otherwise want a check at once. Undefined where it is not worth finding out.
 */
export async function headroomOf(
  reader: Reader,
  budget: Budget,
  periods: DayRange[],
  now: Date,
): Promise<bigint | undefined> {
  if (budget.paused) return BOUNDLESS;
  if (budget.scope === 'EACH_MEMBER' && (await hasManyMembers(reader))) return undefined;
  const roomsOf = ({ limit, spent }: { limit: bigint; spent: bigint }): bigint[] =>
    budget.thresholdPercents.map((percent) => (limit * BigInt(percent) + 99n) / 100n - spent);

  // A client with a wrong clock can have spent some of a later period already.
  const ahead = await spentAfter(reader, (periods.at(-1) as DayRange).to);
  let rooms = everyLimitOf(budget).flatMap((limit) => roomsOf({ limit, spent: ahead }));
  if (rooms.some((room) => room <= 0n)) return undefined;
  for (const days of periods) {
    // Those who have spent nothing yet have no standing.
    const newcomers = budget.scope.startsWith('EACH') ? everyLimitOf(limitsIn(budget, days)) : [];
    const standings = await allStandingsIn(reader, budget, days, now);
    rooms = rooms.concat(
      [...standings, ...newcomers.map((limit) => ({ limit, spent: 0n }))].flatMap(roomsOf),
    );
  }
  return rooms.reduce((least, room) => (room > 0n && room < least ? room : least), BOUNDLESS);
}

const everyLimitOf = ({ limitNanos, exceptions, groupLimits }: Limits): bigint[] => [
  limitNanos,
  ...[...exceptions, ...groupLimits].flatMap((own) => own.limitNanos ?? []),
];

function spentAfter(reader: Reader, day: Day): Promise<bigint> {
  const filter = { from: addDays(day, 1), to: ALWAYS.to };
  return remembered(
    reader,
    `spent after ${day}`,
    async () => (await totalSpend(reader, filter, ['costNanos'])).cost,
  );
}

function hasManyMembers(reader: Reader): Promise<boolean> {
  return remembered(reader, 'many members', async () => {
    const { orgId, tx } = reader;
    return (
      (await tx.$executeRaw`SELECT FROM members WHERE org_id = ${orgId} OFFSET ${MOST_MEMBERS} LIMIT 1`) > 0
    );
  });
}
