import { checkedName, mapInSlices, Refusal } from '@tokentab/platform';
import { type Plan, PLANS } from '@tokentab/pricing';
import { isEmail } from '../../members';
import { refuseRoster, type RosterRow } from '../rows';
import { ALWAYS } from '../timeline';
import { type DateOrder, dateReader } from './dates';
import { feeReader } from './fees';
import { bare, type Column, readTable } from './table';

const QUOTED_LENGTH = 60;
const PLAN_NAMES = new Map(Object.entries(PLANS).map(([plan, { name }]) => [bare(name), plan as Plan]));
/** What people type in a cell that they mean to leave empty. */
const EMPTY = /^(?:[-–—]+|n\/a|null)$/i;

/** Reads every row before it refuses, so that one message names all there is to mend. */
export async function readRoster(
  text: string,
  dateOrder?: DateOrder,
): Promise<{ rows: RosterRow[]; ignoredColumns: string[] }> {
  const problems: string[] = [];
  const table = await readTable(text, problems);
  const allIn = (...columns: Column[]): string[] =>
    columns.flatMap((column) =>
      [...new Set(table.rows.map(({ cells }) => cells[column]))].flatMap((cell) => cell ?? []),
    );
  const readDate = dateReader(allIn('start', 'end'), dateOrder);
  const readFee = feeReader(allIn('monthly_fee'), table.separator);

  const rows = await mapInSlices(table.rows, ({ place, cells }): RosterRow => {
    const read = <Value>(column: Column, reader: (cell: string) => Value): Value | undefined => {
      const cell = cells[column];
      try {
        return cell === undefined || (column !== 'email' && EMPTY.test(cell)) ? undefined : reader(cell);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(`${place}: ${column} "${cell?.slice(0, QUOTED_LENGTH)}" ${error.message.trim()}`);
        return undefined;
      }
    };
    const fact = (column: Column, reader: (cell: string) => string): string | null | undefined =>
      read(column, (cell) => (cell.toLowerCase() === 'none' ? null : reader(cell)));
    if (cells.email === undefined) problems.push(`${place}: the email is missing.`);
    return {
      place,
      who: read('email', readEmail) ?? '',
      name: read('name', readName),
      from: read('start', readDate) ?? ALWAYS.from,
      to: read('end', readDate) ?? ALWAYS.to,
      facts: {
        TEAM: fact('team', readName),
        COST_CENTER: fact('cost_center', readName),
        PLAN: fact('plan', readPlan),
        MONTHLY_FEE: fact('monthly_fee', (cell) => String(readFee(cell))),
        BILLING_OVERRIDE: fact('billing_override', readBillingMode),
      },
    };
  });
  if (problems.length > 0) refuseRoster(problems);
  return { rows, ignoredColumns: table.ignoredColumns };
}

const readName = (cell: string): string => checkedName(cell, '');

function readEmail(cell: string): string {
  const email = cell
    .replace(/^mailto:|^[^<>@]*<(?=.*>$)|>$/gi, '')
    .toLowerCase()
    .toWellFormed();
  if (isEmail(email) && !/[,;<>"]/.test(email)) return email;
  throw new Refusal('BAD_USER_INPUT', 'is not an email address.');
}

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
