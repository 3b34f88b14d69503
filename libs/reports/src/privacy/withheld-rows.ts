/**
 * The cells that can't be shown. Each line lists cells whose sum the reader can know, the most wanted first.
 * That sum less the shown cells gives the withheld ones away, so more are withheld until together they cover
 * enough people.
 */
export function withheldOf<Cell>(
  lines: Cell[][],
  tooFew: (cells: Cell[]) => boolean,
  already: Cell[] = [],
): Set<Cell> {
  const withheld = new Set([...already, ...lines.flat().filter((cell) => tooFew([cell]))]);
  for (let settled = 0; settled < withheld.size;) {
    settled = withheld.size;
    const given = givenAway(lines, withheld);
    const toWiden = new Set<Cell[]>();
    const hasMore = (line: Cell[] | undefined): boolean => line?.some((cell) => !withheld.has(cell)) ?? false;
    for (const line of lines) {
      const known = line.filter((cell) => given.has(cell));
      const unknown = line.filter((cell) => withheld.has(cell) && !given.has(cell));
      if (!tooFew(unknown) && !known.some((cell) => tooFew([cell]))) continue;
      toWiden.add([...known.map((cell) => given.get(cell)), line].find(hasMore) ?? line);
    }
    for (const line of toWiden) {
      const leastWanted = line.findLast((cell) => !withheld.has(cell));
      if (leastWanted !== undefined) withheld.add(leastWanted);
    }
  }
  return withheld;
}

/** A line gives its only withheld cell away, and that may leave one alone in a line that crosses it. By cell, the line. */
function givenAway<Cell>(lines: Cell[][], withheld: Set<Cell>): Map<Cell, Cell[]> {
  const given = new Map<Cell, Cell[]>();
  for (let settled = -1; settled < given.size;) {
    settled = given.size;
    for (const line of lines) {
      const unknown = line.filter((cell) => withheld.has(cell) && !given.has(cell));
      if (unknown.length === 1) given.set(unknown[0] as Cell, line);
    }
  }
  return given;
}
