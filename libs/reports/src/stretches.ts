import {
  addDays,
  type DayRange,
  daysIn,
  jsonRows,
  periodAround,
  periodStartsIn,
  sql,
  type Tenant,
} from '@tokentab/platform';

/** Rows to add or to take away. A month's or a year's rows are dated to its first day. */
export interface Stretch extends DayRange {
  unit: 'DAY' | 'MONTH' | 'YEAR';
  sign: 1 | -1;
}

interface Level {
  unit: 'MONTH' | 'YEAR';
  finer: Stretch['unit'];
  /** How many of the finer units have about as many rows as one of these. */
  worth: number;
  count(range: DayRange): number;
}

const MONTHS: Level = { unit: 'MONTH', finer: 'DAY', worth: 2, count: daysIn };
const YEARS: Level = {
  unit: 'YEAR',
  finer: 'MONTH',
  worth: 1,
  count: (range) => periodStartsIn(range, 'MONTH').length,
};

/** A range as the fewest rows: never more than a month of days and a year of months. */
export async function stretchesOf(tenant: Tenant, range: DayRange): Promise<Stretch[]> {
  const used = await daysInUse(tenant);
  return coarser(range, MONTHS, used).flatMap((stretch) =>
    stretch.unit === 'MONTH' ? coarser(stretch, YEARS, used) : stretch,
  );
}

/** A period that the range takes in part is either that part, or the whole period less the rest. */
function coarser(range: DayRange, { unit, finer, worth, count }: Level, used?: DayRange): Stretch[] {
  const toRead = (part: DayRange): number => {
    const withRows = used && overlap(part, used);
    return withRows ? count(withRows) : 0;
  };
  const [first, last] = [periodAround(range.from, unit), periodAround(range.to, unit)];
  const whole = { from: first.from, to: last.to };
  const edges: Stretch[] = [];
  for (const period of first.from === last.from ? [first] : [first, last]) {
    const inside = overlap(period, range) as DayRange;
    const outside = [
      { from: period.from, to: addDays(inside.from, -1) },
      { from: addDays(inside.to, 1), to: period.to },
    ].filter(({ from, to }) => from <= to);
    if (outside.reduce((units, part) => units + toRead(part), worth) < toRead(inside)) {
      edges.push(...outside.map((part): Stretch => ({ ...part, unit: finer, sign: -1 })));
      continue;
    }
    edges.push({ ...inside, unit: finer, sign: 1 });
    if (period === first) whole.from = addDays(period.to, 1);
    else whole.to = addDays(period.from, -1);
  }
  return whole.from <= whole.to ? [{ ...whole, unit, sign: 1 }, ...edges] : edges;
}

/** Other days cost nothing to read, such as the rest of this month. These steer the choice, and never the sum. */
async function daysInUse({ orgId, tx }: Tenant): Promise<DayRange | undefined> {
  const [used] = await jsonRows<DayRange>(
    tx,
    sql`SELECT min(day) AS "from", max(day) AS "to" FROM org_days WHERE org_id = ${orgId}`,
  );
  return used?.from ? used : undefined;
}

function overlap(a: DayRange, b: DayRange): DayRange | undefined {
  const from = a.from > b.from ? a.from : b.from;
  const to = a.to < b.to ? a.to : b.to;
  return from <= to ? { from, to } : undefined;
}
