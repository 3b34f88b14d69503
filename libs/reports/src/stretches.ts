import {
  addDays,
  type DayRange,
  daysIn,
  jsonRows,
  periodAround,
  remembered,
  sql,
  type Tenant,
} from '@tokentab/platform';

/** Rows to add or to take away. A month's rows are dated to its first day. */
export interface Stretch extends DayRange {
  unit: 'DAY' | 'MONTH';
  sign: 1 | -1;
}

/** How many days have about as many rows as a month. */
const DAYS_WORTH_A_MONTH = 2;

/** A range as the fewest rows. A month that it takes in part is either those days, or the whole month less the rest. */
export async function stretchesOf(tenant: Tenant, range: DayRange): Promise<Stretch[]> {
  const used = await daysInUse(tenant);
  const toRead = (part: DayRange): number => {
    const withRows = used && overlap(part, used);
    return withRows ? daysIn(withRows) : 0;
  };
  const [first, last] = [periodAround(range.from, 'MONTH'), periodAround(range.to, 'MONTH')];
  const whole = { from: first.from, to: last.to };
  const edges: Stretch[] = [];
  for (const period of first.from === last.from ? [first] : [first, last]) {
    const inside = overlap(period, range) as DayRange;
    const outside = [
      { from: period.from, to: addDays(inside.from, -1) },
      { from: addDays(inside.to, 1), to: period.to },
    ].filter(({ from, to }) => from <= to);
    if (outside.reduce((units, part) => units + toRead(part), DAYS_WORTH_A_MONTH) < toRead(inside)) {
      edges.push(...outside.map((part): Stretch => ({ ...part, unit: 'DAY', sign: -1 })));
      continue;
    }
    edges.push({ ...inside, unit: 'DAY', sign: 1 });
    if (period === first) whole.from = addDays(period.to, 1);
    else whole.to = addDays(period.from, -1);
  }
  return whole.from <= whole.to ? [{ ...whole, unit: 'MONTH', sign: 1 }, ...edges] : edges;
}

/** Other days cost nothing to read, such as the rest of this month. These steer the choice, and never the sum. */
async function daysInUse(tenant: Tenant): Promise<DayRange | undefined> {
  const [used] = await remembered(tenant, 'days in use', () =>
    jsonRows<DayRange>(
      tenant.tx,
      sql`SELECT min(day) AS "from", max(day) AS "to" FROM org_days WHERE org_id = ${tenant.orgId}`,
    ),
  );
  return used?.from ? used : undefined;
}

function overlap(a: DayRange, b: DayRange): DayRange | undefined {
  const from = a.from > b.from ? a.from : b.from;
  const to = a.to < b.to ? a.to : b.to;
  return from <= to ? { from, to } : undefined;
}
