import { loadCensus, type Reader } from '@tokentab/orgs';
import { addDays, type Day, type DayRange } from '@tokentab/platform';
import { sumBy } from '../sums';

export const SILENT_DAYS = 7;
const ACTIVE_DAYS = 30;

async function membersWithRequests(
  reader: Reader,
  days: DayRange,
  memberIds?: number[],
): Promise<Set<number>> {
  const members = await sumBy(reader, { ...days, memberIds }, ['MEMBER'], ['requests']);
  return new Set(members.map(({ keys }) => keys[0] as number));
}

/** The people who sent nothing in the week up to `lastDay`, but did in the month before that. */
export async function silentMembers(reader: Reader, lastDay: Day, memberIds?: number[]): Promise<number[]> {
  const lastActiveDay = addDays(lastDay, -SILENT_DAYS);
  const earlier = await membersWithRequests(
    reader,
    { from: addDays(lastActiveDay, 1 - ACTIVE_DAYS), to: lastActiveDay },
    memberIds,
  );
  const lately = await membersWithRequests(
    reader,
    { from: addDays(lastActiveDay, 1), to: lastDay },
    memberIds,
  );
  const census = await loadCensus(reader);
  return [...earlier].filter((id) => !lately.has(id) && census.isPerson(id));
}
