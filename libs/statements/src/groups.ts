import { minimumOf, type Reader, seesWholeOrg } from '@tokentab/orgs';
import { rankedBy, Refusal } from '@tokentab/platform';
import { groupTooSmall, withheldOf } from '@tokentab/reports';

/** For figures that have no part which is a team's or a member's own. */
export function checkSeesWholeOrg({ visibility }: Reader): void {
  if (seesWholeOrg(visibility)) return;
  throw new Refusal('FORBIDDEN', 'This needs a key that reads the whole organisation.');
}

/**
 * Sets apart the groups that are too small to show, and the cheapest of the rest until they are enough together.
 * A breakdown of spend picks the same ones: were it to pick others, the two answers would give the small ones away.
 * In aggregate-only mode the costliest come first.
 */
export function foldSmall<Group>(
  reader: Reader,
  groups: Group[],
  tooFew: (groups: Group[]) => boolean,
  costOf: (group: Group) => bigint,
): { shown: Group[]; folded: Group[] } {
  if (minimumOf(reader) === undefined) return { shown: groups, folded: [] };
  const ranked = rankedBy(groups, costOf);
  const withheld = withheldOf([ranked], tooFew);
  const folded = [...withheld];
  if (tooFew(folded)) throw groupTooSmall(minimumOf(reader));
  return { shown: ranked.filter((group) => !withheld.has(group)), folded };
}
