import { type Reader, seesWholeOrg } from '@tokentab/orgs';
import { rankedBy, Refusal } from '@tokentab/platform';
import { isTooFew, withheldOf } from '@tokentab/reports';

/** The fewest people that a sum shown to this reader may be over. */
const minimumFor = ({ visibility }: Reader): number =>
  visibility.kind === 'groups' ? visibility.minimum : 1;

export const isTooFewFor = (reader: Reader, people: number): boolean => isTooFew(people, minimumFor(reader));

export function checkEnoughPeople(reader: Reader, people: number): void {
  if (isTooFewFor(reader, people)) throw groupTooSmall(reader);
}

export function groupTooSmall(reader: Reader): Refusal {
  return new Refusal(
    'GROUP_TOO_SMALL',
    `This organisation shows only sums over at least ${minimumFor(reader)} people.`,
  );
}

/** For figures that have no part which is a team's or a member's own. */
export function checkSeesWholeOrg({ visibility }: Reader): void {
  if (seesWholeOrg(visibility)) return;
  throw new Refusal('FORBIDDEN', 'This needs a key that reads the whole organisation.');
}

/**
 * Sets apart the groups that are too small to show, and the cheapest of the rest until they are enough together.
 * A breakdown of spend picks the same ones: were it to pick others, the two answers would give the small ones away.
 */
export function foldSmall<Group>(
  reader: Reader,
  groups: Group[],
  peopleIn: (groups: Group[]) => number,
  costOf: (group: Group) => bigint,
): { shown: Group[]; folded: Group[] } {
  if (minimumFor(reader) === 1) return { shown: groups, folded: [] };
  const withheld = withheldOf([rankedBy(groups, costOf)], (some) => isTooFewFor(reader, peopleIn(some)));
  const folded = [...withheld];
  checkEnoughPeople(reader, peopleIn(folded));
  return { shown: groups.filter((group) => !withheld.has(group)), folded };
}

export const countPeople = (items: { memberId: number }[]): number =>
  new Set(items.map(({ memberId }) => memberId).filter(Boolean)).size;
