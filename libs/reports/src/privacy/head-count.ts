/** Some spend, and who spent it. The list may stop once it is long enough for a group. */
export interface Portion {
  memberIds: readonly number[];
}

/** The one count of heads: how many people are behind these together, up to `enough`. 0 is no member. */
export function headCount(portions: Iterable<Portion>, enough = Infinity): number {
  const people = new Set<number>();
  for (const { memberIds } of portions) {
    for (const id of memberIds) if (id !== 0 && people.add(id).size >= enough) return enough;
  }
  return people.size;
}

/** For a count that was stored. A sum over nobody gives nobody away. */
export const isTooFew = (people: number | undefined, minimum: number | undefined): boolean =>
  !!people && people < (minimum ?? 0);

/** Outside aggregate-only mode there is no minimum, and nothing is few. */
export const areFew = (minimum: number | undefined, portions: Iterable<Portion>): boolean =>
  minimum !== undefined && isTooFew(headCount(portions, minimum), minimum);

/** Rows that are each one member's, as portions. */
export const portionsOf = <Row extends { memberId: number }>(rows: Row[]): (Row & Portion)[] =>
  rows.map((row) => ({ ...row, memberIds: [row.memberId] }));
