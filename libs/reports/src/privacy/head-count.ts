import { TAG_DIMENSIONS } from '@tokentab/dimensions';
import { Census, type Minimum } from '@tokentab/orgs';
import type { Axis } from '../axes';
import type { SpendFilter } from '../filter';

/** Some spend, and who spent it. The list may stop once it has people enough for a group. */
export interface Portion {
  memberIds: readonly number[];
}

const EVERY_MEMBER = new Census();

/** How many people are behind these together, up to `enough`. */
export function headCount(census: Census, portions: Iterable<Portion>, enough?: number): number {
  return census.heads(membersIn(portions), enough);
}

function* membersIn(portions: Iterable<Portion>): Generator<number> {
  for (const { memberIds } of portions) yield* memberIds;
}

/** A tag can name the person whom a workload ran for, so under one a workload's spend is not nobody's. */
export function censusUnder(census: Census, filter: Partial<SpendFilter> = {}, axes: Axis[] = []): Census {
  const byTag = TAG_DIMENSIONS.some(({ name, list }) => filter[list] || axes.includes(name));
  return byTag ? census.withWorkloadsAnonymous() : census;
}

/** The count that decides, of those behind several parts. A part that is nobody's decides nothing. */
export function fewestOf(counts: number[]): number {
  const some = counts.filter((count) => count > 0);
  return some.length > 0 ? Math.min(...some) : 0;
}

/** For a count that was stored. A sum over nobody gives nobody away. */
export const isTooFew = (people: number | undefined, minimum: Minimum | undefined): boolean =>
  !!people && people < (minimum?.people ?? 0);

/** Outside aggregate-only mode there is no minimum, and nothing is few. */
export const areFew = (minimum: Minimum | undefined, portions: Iterable<Portion>): boolean =>
  minimum !== undefined && isTooFew(headCount(minimum.census, portions, minimum.people), minimum);

/** For all of an organisation's spend, which is no group that anyone picked. There every member counts. */
export const headCountOfTotal = (census: Census, portions: Portion[]): number =>
  headCount(census, portions) && headCount(EVERY_MEMBER, portions);

/** Rows that are each one member's, as portions. */
export const portionsOf = <Row extends { memberId: number }>(rows: Row[]): (Row & Portion)[] =>
  rows.map((row) => ({ ...row, memberIds: [row.memberId] }));
