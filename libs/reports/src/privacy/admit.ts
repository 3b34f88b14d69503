import type { Minimum, Reader } from '@tokentab/orgs';
import { Refusal } from '@tokentab/platform';
import { axesOf, type Axis, type Grouping } from '../axes';
import { namesPeople, narrowingsOf, type SpendFilter } from '../filter';
import { fewPieces, shownCuts } from './cuts';
import { areFew, censusUnder, headCount, headCountOfTotal, isTooFew } from './head-count';
import { sidesOf } from './people';
import { FAMILIES } from './splits';
import { notByPerson, ownMemberId } from './visible-filter';

/** A reader let in to one filter's sums. It reads other people's rows, so it never leaves the report. */
export interface Admitted extends Reader {
  /** The fewest people that a part of those sums may cover, in aggregate-only mode. */
  minimum?: Minimum;
}

const PERSONAL: Axis[] = ['MEMBER', 'SESSION', 'AGENT'];

/**
 * The door to other people's sums in aggregate-only mode, where `visibleSpend` alone gives only one's own.
 * Any other reader passes as it is, as does one that was admitted before.
 */
export async function admit(reader: Reader, filter: SpendFilter, by: Grouping[] = []): Promise<Admitted> {
  const { orgId, tx, visibility } = reader;
  if (visibility.kind !== 'groups') return reader;
  if (namesPeople(filter) && !namesWorkloads(reader, filter))
    return { orgId, tx, visibility: { kind: 'self', memberId: ownMemberId(visibility, filter) } };
  if (axesOf(by).some((axis) => PERSONAL.includes(axis))) throw notByPerson();

  const { teamId } = visibility;
  const minimum = {
    ...visibility.minimum,
    census: censusUnder(visibility.minimum.census, filter, axesOf(by)),
  };
  const admitted: Admitted = {
    orgId,
    tx,
    minimum,
    visibility: teamId === undefined ? { kind: 'everyone' } : { kind: 'team', teamId },
  };
  if ((await mayShowSum(admitted, minimum, filter)) && !(await undoesSplits(admitted, filter)))
    return admitted;
  throw new Refusal(
    'GROUP_TOO_SMALL',
    `This organisation shows only sums over at least ${minimum.people} people. From ${filter.from} to ${filter.to}, the filter takes fewer, or leaves out fewer. Widen the range, or change the filter.`,
  );
}

/** Whether the only members that a filter names are workloads, whose sums are nobody's own. */
export function namesWorkloads({ visibility }: Reader, { memberIds, ...rest }: SpendFilter): boolean {
  if (visibility.kind !== 'groups' || !memberIds?.length || namesPeople(rest)) return false;
  return memberIds.every((id) => visibility.minimum.census.workloads.has(id));
}

/** As `splitsSafely`, but the organisation's total shows more readily, and so does a sum of workloads alone. */
async function mayShowSum(reader: Admitted, minimum: Minimum, filter: SpendFilter): Promise<boolean> {
  if (await splitsSafely(reader, filter)) return true;
  if (reader.visibility.kind !== 'everyone') return false;
  const { census } = minimum;
  const { inside, outside } = await sidesOf(reader, filter);
  const showsTotal = !isTooFew(headCountOfTotal(census, [...inside, ...outside]), minimum);
  if (narrowingsOf(filter).length === 0) return showsTotal;
  const isWorkloads = inside.length > 0 && headCount(census, inside) === 0;
  // Even so, the total less the workloads is never one member's.
  const others = outside.flatMap(({ memberIds }) => memberIds).filter((id) => !census.workloads.has(id));
  return isWorkloads && (!showsTotal || new Set(others).size > 1);
}

const SPLITTING = [
  ['billingModes', FAMILIES.billing],
  ['categories', FAMILIES.work],
] as const;

/** A filter by billing mode or category is one more cut of the total without it, beside those that it shows. */
async function undoesSplits(reader: Admitted, filter: SpendFilter): Promise<boolean> {
  for (const [list, cuts] of SPLITTING) {
    if (!filter[list]) continue;
    const { inside, outside } = await sidesOf(reader, filter, { ...filter, [list]: undefined });
    const shown = shownCuts(reader.minimum, cuts, [...inside, ...outside]);
    if ([inside, outside].some((side) => fewPieces(reader.minimum, cuts, shown, side).length > 0))
      return true;
  }
  return false;
}

export function groupTooSmall(minimum: Minimum | undefined): Refusal {
  return new Refusal(
    'GROUP_TOO_SMALL',
    `This organisation shows only sums over at least ${minimum?.people} people.`,
  );
}

/** Null in place of GROUP_TOO_SMALL, for a part that an answer can do without. */
export async function unlessTooFew<Figures>(report: Promise<Figures>): Promise<Figures | null> {
  try {
    return await report;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'GROUP_TOO_SMALL') return null;
    throw error;
  }
}

/** Whether a part covers enough people, and so does the rest of the whole, which a subtraction would give. */
export async function splitsSafely(
  reader: Admitted,
  part: SpendFilter,
  whole?: SpendFilter,
): Promise<boolean> {
  if (reader.minimum === undefined) return true;
  const { inside, outside } = await sidesOf(reader, part, whole);
  return !areFew(reader.minimum, inside) && !areFew(reader.minimum, outside);
}
