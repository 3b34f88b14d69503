import type { Reader } from '@tokentab/orgs';
import { type Day, type Period, periodStartsIn, rankedBy, sql, sumOf } from '@tokentab/platform';
import { costliestFirst } from '../breakdown';
import type { Key } from '../axes';
import { narrowingsOf, type SpendFilter, visibleSpend } from '../filter';
import { type Named, namer } from '../namer';
import { admit, type Admitted, withheldGroups } from '../privacy';
import { spendBy } from '../spend-by';
import { shownOfRows } from './disclose';
import { figuresOf, type Outcomes, type Shown } from './figures';
import { canAnswer } from './source';
import { type Tallies, talliesBy, together } from './sums';

/** Never the member: these counts are no measure of a person, and must not make a league table. */
export type OutcomeGrouping = 'TEAM' | 'COST_CENTER' | 'REPOSITORY';

const ALL: Shown = { counts: true, costs: true };
const NOTHING = together([]);

/** These are null under a filter that the metrics can't answer. */
export async function totalOutcomes(caller: Reader, filter: SpendFilter): Promise<Outcomes | null> {
  if (!canAnswer(filter)) return null;
  const reader = await admit(caller, filter);
  const { tallies, shown } = await totalOf(reader, filter);
  return figuresOf(tallies, shown);
}

export async function outcomeTrend(
  caller: Reader,
  filter: SpendFilter,
  interval: Period,
): Promise<{ start: Day; outcomes: Outcomes }[] | null> {
  if (!canAnswer(filter)) return null;
  const { rows } = await rowsBy(await admit(caller, filter), filter, interval);
  const byStart = new Map(rows.map(({ tallies, shown }) => [tallies.key, figuresOf(tallies, shown)]));
  return periodStartsIn(filter, interval).map((start) => ({
    start,
    outcomes: byStart.get(start) ?? figuresOf(NOTHING, ALL),
  }));
}

/** The costliest first. A row with too few people's spend is not named, as in a breakdown of spend. */
export async function outcomeBreakdown(
  caller: Reader,
  filter: SpendFilter,
  by: OutcomeGrouping,
  top: number,
): Promise<(Named & { outcomes: Outcomes })[] | null> {
  if (!canAnswer(filter)) return null;
  const reader = await admit(caller, filter, [by]);
  const { rows, folded } = await rowsBy(reader, filter, by);
  const isNamed = ({ tallies, shown }: Row): boolean =>
    !folded.has(tallies.key) && (shown.counts || tallies.spent.length > 0);
  const named = rows.filter(isNamed).slice(0, top);
  const name = await namer(
    reader,
    by,
    named.map(({ tallies }) => tallies.key),
  );
  return named.map(({ tallies, shown }) => ({ ...name(tallies.key), outcomes: figuresOf(tallies, shown) }));
}

interface Row {
  tallies: Tallies;
  shown: Shown;
}

/** In aggregate-only mode it is one of two rows, beside what the filter leaves out. */
async function totalOf(reader: Admitted, filter: SpendFilter): Promise<Row> {
  if (!reader.minimum) return { tallies: together(await talliesBy(reader, filter)), shown: ALL };
  const { where, axes } = visibleSpend(reader, filter);
  const whole = { from: filter.from, to: filter.to };
  const sides = await talliesBy(reader, whole, { from: axes, key: sql`(${where}) IS TRUE` });
  const tallies = together(sides.filter(({ key }) => key));
  const [shown] = shownOfRows(reader.minimum, [tallies, ...sides.filter(({ key }) => !key)]);
  return { tallies, shown: shown as Shown };
}

async function rowsBy(
  reader: Admitted,
  filter: SpendFilter,
  by: OutcomeGrouping | Period,
): Promise<{ rows: Row[]; folded: Set<Key | undefined> }> {
  const groups = rankedBy(
    (await talliesBy(reader, filter, by)).sort((a, b) => (String(a.key) < String(b.key) ? -1 : 1)),
    ({ spent }) => sumOf(spent, ({ sums }) => BigInt(sums.cost)),
  );
  if (!reader.minimum) return { rows: groups.map((tallies) => ({ tallies, shown: ALL })), folded: new Set() };

  const spend = costliestFirst(await spendBy(reader, filter, [by], ['costNanos']));
  const dimension = by === 'DAY' || by === 'WEEK' || by === 'MONTH' ? undefined : by;
  const folded = new Set(
    [...(await withheldGroups(reader, filter, spend, dimension))].map(({ keys }) => keys[0]),
  );
  const ofRows = shownOfRows(
    reader.minimum,
    groups,
    groups.filter(({ key }) => folded.has(key)),
  );
  // Or the rows would add up to what their total withholds for the sake of those outside it.
  const inTotal = narrowingsOf(filter).length > 0 ? (await totalOf(reader, filter)).shown : ALL;
  const rows = groups.map((tallies, index): Row => {
    const { counts, costs } = ofRows[index] as Shown;
    return { tallies, shown: { counts: counts && inTotal.counts, costs: costs && inTotal.costs } };
  });
  return { rows, folded };
}
