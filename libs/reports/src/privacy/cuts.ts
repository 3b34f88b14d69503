import type { Census, Minimum } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import { areFew, fewestOf, headCount, type Portion } from './head-count';

// The one rule for the parts of a sum. A figure cuts its total in two, and the figures that are shown cut it into
// pieces. A reader can work out every piece, so each must be nobody's, or enough people's.

/** Figures of one total, the most wanted first, each with the portions that it takes. */
export type Cuts<Name extends string, P> = Record<Name, (portion: P) => boolean>;

const namesOf = <Name extends string>(cuts: Cuts<Name, never>): Name[] => Object.keys(cuts) as Name[];

function piecesOf<Name extends string, P>(
  cuts: Cuts<Name, P>,
  names: Name[],
  portions: P[],
): Map<string, P[]> {
  return groupedBy(portions, (portion) => names.map((name) => Number(cuts[name](portion))).join(''));
}

export function fewPieces<Name extends string, P extends Portion>(
  minimum: Minimum | undefined,
  cuts: Cuts<Name, P>,
  names: Name[],
  portions: P[],
): string[] {
  return [...piecesOf(cuts, names, portions)].flatMap(([key, piece]) => (areFew(minimum, piece) ? key : []));
}

/** The figures of a total that may be shown. One that can't be is passed over, and the next is tried without it. */
export function shownCuts<Name extends string, P extends Portion>(
  minimum: Minimum | undefined,
  cuts: Cuts<Name, P>,
  portions: P[],
): Name[] {
  const shown: Name[] = [];
  for (const name of namesOf(cuts)) {
    if (fewPieces(minimum, cuts, [...shown, name], portions).length === 0) shown.push(name);
  }
  return shown;
}

/**
 * The same for rows, the most wanted first, whose total shows `inTotal`. A row shows its figures up to the first that it
 * can't. The total less the other rows gives what those leave out, so more rows join them until that is safe too.
 */
export function shownCutsOfRows<Name extends string, P extends Portion>(
  minimum: Minimum | undefined,
  cuts: Cuts<Name, P>,
  rows: P[][],
  inTotal: Name[] = shownCuts(minimum, cuts, rows.flat()),
  showingNothing: P[][] = [],
): Name[][] {
  if (minimum === undefined) return rows.map(() => namesOf(cuts));
  const order = [...new Set([...inTotal, ...namesOf(cuts)])];
  const shown = rows.map((): Name[] => []);
  const hiding = new Set(showingNothing);
  for (const [place, name] of order.entries()) {
    const names = order.slice(0, place + 1);
    for (const row of rows) if (fewPieces(minimum, cuts, names, row).length > 0) hiding.add(row);
    for (const row of coverFor(minimum, cuts, names.slice(0, inTotal.length), hiding, rows)) hiding.add(row);
    rows.forEach((row, index) => hiding.has(row) || shown[index]?.push(name));
  }
  return shown;
}

/**
 * Where the reader knows which rows are all of one piece, the cost of such a row is its split too, and it hides nobody.
 * These are the rows that must then be folded into one, beside those that already are.
 */
export function foldingFor<Name extends string, P extends Portion>(
  minimum: Minimum | undefined,
  cuts: Cuts<Name, P>,
  names: Name[],
  folded: Set<P[]>,
  rows: P[][],
): P[][] {
  const mixed = rows.filter((row) => folded.has(row) || piecesOf(cuts, names, row).size > 1);
  const few = fewPieces(minimum, cuts, names, mixed.flat());
  const exposed = mixed.filter((row) => few.some((key) => piecesOf(cuts, names, row).has(key)));
  return [...exposed, ...coverFor(minimum, cuts, names, new Set(mixed), rows)];
}

/** The least wanted rows that must be hidden beside these, so that no piece of their sum is too few people's. */
function coverFor<Name extends string, P extends Portion>(
  minimum: Minimum | undefined,
  cuts: Cuts<Name, P>,
  names: Name[],
  hidden: Set<P[]>,
  rows: P[][],
): P[][] {
  const cover: P[][] = [];
  const spare = rows.filter((row) => !hidden.has(row));
  for (;;) {
    const few = fewPieces(minimum, cuts, names, [...hidden, ...cover].flat());
    if (few.length === 0) return cover;
    const helping = spare
      .map((row) => piecesOf(cuts, names, row))
      .map((pieces) => (few.some((key) => pieces.has(key)) ? pieces.size : 0));
    // A row of several pieces hides them better than one whose cost says it all.
    const least = helping.some((pieces) => pieces > 1) ? 2 : 1;
    const index = helping.findLastIndex((pieces) => pieces >= least);
    if (index < 0) return cover;
    cover.push(...spare.splice(index, 1));
  }
}

/**
 * For a figure that is stored, and judged under whatever minimum holds when it is read: the fewest people behind a piece
 * that it and the more wanted figures leave. 0 where there is nobody.
 */
export function fewestBehind<Name extends string, P extends Portion>(
  census: Census,
  cuts: Cuts<Name, P>,
  name: Name,
  portions: P[],
): number {
  const names = namesOf(cuts);
  const pieces = piecesOf(cuts, names.slice(0, names.indexOf(name) + 1), portions);
  return fewestOf([...pieces.values()].map((piece) => headCount(census, piece)));
}
