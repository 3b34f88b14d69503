import { checkedName, type Day, mapInSlices, Refusal, type Warning } from '@tokentab/platform';
import { ANTHROPIC, type Plan, PLANS, vendorNamed } from '@tokentab/pricing';
import { amountReader, bare, type DateOrder, dateReader, readCell, readEmail, readTable } from '../csv';
import {
  ifSeatsArePending,
  MEMBER_LIST_HEADINGS,
  PLAN_NOT_GIVEN,
  seatInList,
  type SeatTerms,
} from './member-list';
import { MAX_ROSTER_ROWS, refuseRoster, type RosterRow } from './rows';
import { ALWAYS } from './timeline';

export interface RosterReading extends SeatTerms {
  dateOrder?: DateOrder;
  /** For the rows that have none. */
  start?: Day;
}

const HEADINGS = {
  email: ['email', 'emailaddress', 'workemail', 'useremail', 'mail'],
  name: ['name', 'fullname', 'displayname'],
  team: ['team', 'teamname'],
  cost_center: ['costcenter', 'costcentre'],
  plan: ['plan'],
  monthly_fee: ['monthlyfee', 'monthlyfeeusd', 'fee'],
  billing_override: ['billingoverride'],
  start: ['start', 'startdate'],
  end: ['end', 'enddate'],
  // Not "vendor", which in a personnel sheet is a contractor's firm.
  seat_vendor: ['seatvendor'],
};
type Column = keyof typeof HEADINGS | keyof typeof MEMBER_LIST_HEADINGS;

const PLAN_NAMES = new Map(Object.entries(PLANS).map(([plan, { name }]) => [bare(name), plan as Plan]));
/** What people type in a cell that they mean to leave empty. */
const EMPTY = /^(?:[-–—]+|n\/a|null)$/i;

/** Reads every row before it refuses, so that one message names all there is to mend. */
export async function readRoster(
  text: string,
  { dateOrder, start = ALWAYS.from, ...seatTerms }: RosterReading = {},
): Promise<{ rows: RosterRow[]; ignoredColumns: string[]; warnings: Warning[] }> {
  const problems: string[] = [];
  const headings = {
    ...HEADINGS,
    ...(seatTerms.seatPlan ? MEMBER_LIST_HEADINGS : { seat_tier: [], status: [] }),
  };
  const table = await readTable<Column>(
    text,
    { noun: 'A roster', headings, mark: 'email', maxRows: MAX_ROSTER_ROWS, refuse: refuseRoster },
    problems,
  );
  if (seatTerms.seatPlan && !table.columns.includes('seat_tier'))
    problems.push('A seat plan is given, but no column is headed "Seat Tier" or "Seat Type".');
  const allIn = (...columns: Column[]): string[] =>
    columns.flatMap((column) =>
      [...new Set(table.rows.map(({ cells }) => cells[column]))].flatMap((cell) => cell ?? []),
    );
  const readDate = dateReader(allIn('start', 'end'), dateOrder);
  const readFee = amountReader(allIn('monthly_fee'), table.separator);

  const rows = await mapInSlices(table.rows, ({ place, cells }): RosterRow => {
    const read = <Value>(column: Column, reader: (cell: string) => Value): Value | undefined => {
      const cell = cells[column];
      if (cell === undefined || (column !== 'email' && EMPTY.test(cell))) return undefined;
      return readCell(`${place}: ${column}`, cell, reader, problems);
    };
    const fact = (column: Column, reader: (cell: string) => string): string | null | undefined =>
      read(column, (cell) => (cell.toLowerCase() === 'none' ? null : reader(cell)));
    if (cells.email === undefined) problems.push(`${place}: the email is missing.`);
    const vendor = read('seat_vendor', (cell) => vendorNamed(readName(cell)));
    const isAnthropics = (vendor ?? ANTHROPIC) === ANTHROPIC;
    return {
      place,
      vendor,
      who: read('email', readEmail) ?? '',
      name: read('name', readName),
      from: read('start', readDate) ?? start,
      to: read('end', readDate) ?? ALWAYS.to,
      facts: {
        TEAM: fact('team', readName),
        COST_CENTER: fact('cost_center', readName),
        // Another vendor's plans are not known, so its seat is its fee.
        PLAN: fact('plan', isAnthropics ? readPlan : readName),
        MONTHLY_FEE: fact('monthly_fee', (cell) => String(readFee(cell))),
        BILLING_OVERRIDE: fact('billing_override', readBillingMode),
        ...read('seat_tier', (cell) => seatInList(cell, cells.status, seatTerms)),
      },
    };
  });
  if (problems.length > 0) refuseRoster(problems);
  const { ignoredColumns } = table;
  const lacksPlan =
    !table.columns.includes('plan') &&
    ignoredColumns.some((heading) => MEMBER_LIST_HEADINGS.seat_tier.includes(bare(heading)));
  const warnings = lacksPlan ? [PLAN_NOT_GIVEN] : ifSeatsArePending(table.rows.map(({ cells }) => cells));
  return { rows, ignoredColumns, warnings };
}

const readName = (cell: string): string => checkedName(cell, '');

function readPlan(cell: string): Plan {
  const plan = PLAN_NAMES.get(bare(cell.replace('×', 'x')).replace(/^claude/, ''));
  if (plan) return plan;
  const names = Object.values(PLANS).map(({ name }) => name);
  throw new Refusal('BAD_USER_INPUT', `is not one of ${names.join(', ')} or none.`);
}

function readBillingMode(cell: string): string {
  const mode = cell.toUpperCase();
  if (mode === 'TOKEN' || mode === 'SUBSCRIPTION') return mode;
  throw new Refusal('BAD_USER_INPUT', 'is not one of token, subscription or none.');
}
