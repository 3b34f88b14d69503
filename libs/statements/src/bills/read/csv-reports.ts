import {
  amountReader,
  type DateOrder,
  dateReader,
  type Layout,
  readCell,
  readEmail,
  readTable,
  type Table,
} from '@tokentab/orgs';
import {
  checkedName,
  type DayRange,
  isDay,
  mapInSlices,
  Refusal,
  refuseAll,
  sumOf,
} from '@tokentab/platform';
import { nanosToCents } from '@tokentab/pricing';
import {
  chargeFor,
  NOTHING_LOADED,
  productKey,
  refuse,
  type Report,
  type ReportLine,
  withEmptyDays,
} from './report';

/** What a file doesn't say itself. */
export interface Given extends Partial<DayRange> {
  fileName?: string;
  dateOrder?: DateOrder;
}

const layoutOf = <Column extends string>(
  headings: Record<Column, string[]>,
  mark: NoInfer<Column>,
): Layout<Column> => ({
  noun: 'A report',
  headings,
  mark,
  maxRows: 250_000,
  refuse: (problems) => refuseAll(problems, NOTHING_LOADED),
});

export const CONSOLE_CSV = layoutOf(
  {
    cost_usd: ['costusd'],
    usage_date_utc: ['usagedateutc', 'usagedate', 'date'],
    model: ['model'],
    workspace: ['workspace', 'workspaceid', 'workspacename'],
    cost_type: ['costtype'],
    // These only tell rows apart.
    api_key: ['apikey'],
    token_type: ['tokentype'],
  },
  'cost_usd',
);

export const SPEND_CSV = layoutOf(
  {
    total_net_spend_usd: ['totalnetspendusd', 'totalnetspend', 'netspendusd', 'netspend'],
    email: ['email', 'useremail', 'emailaddress'],
    account_uuid: ['accountuuid'],
    product: ['product'],
    model: ['model'],
  },
  'total_net_spend_usd',
);

/** As in spend-report-ID-2026-11-01-to-2026-11-30.csv. */
const DAYS_IN_NAME = /(\d{4}-\d\d-\d\d)[-_ ]to[-_ ](\d{4}-\d\d-\d\d)/i;
const SUM = /^(?:grand )?(?:total|sum)s?:?$/i;

type Cells<Column extends string> = Partial<Record<Column, string>>;
type Read<Column> = <Value>(column: Column, reader: (cell: string) => Value) => Value | undefined;

export async function readConsoleCsv(text: string, given: Given): Promise<Report> {
  const lines = await readLines(text, CONSOLE_CSV, 'usage_date_utc', ({ rows }) => {
    const dates = [...new Set(rows.flatMap(({ cells }) => cells.usage_date_utc ?? []))];
    const readDate = dateReader(dates, given.dateOrder ?? orderWithin(dates, given));
    return (read) => ({
      utcDay: read('usage_date_utc', readDate) ?? '',
      model: read('model', readName),
      workspace: read('workspace', readName),
      charge: chargeFor(read('cost_type', readName)),
    });
  });
  return { source: 'CONSOLE_CSV', lines: withEmptyDays(lines, given) };
}

/** The order of day and month, where only one puts every date within the days that were given. */
function orderWithin(cells: string[], { from, to }: Given): DateOrder | undefined {
  const dates = cells.filter((cell) => !SUM.test(cell));
  const fitting = (['DMY', 'MDY'] as const).filter((order) => {
    const read = dateReader(dates, order);
    try {
      return dates.map(read).every((day) => day >= (from ?? day) && day <= (to ?? day));
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
  return (from ?? to) && fitting.length === 1 ? fitting[0] : undefined;
}

export async function readSpendCsv(text: string, given: Given): Promise<Report> {
  const [, named, namedLast] = DAYS_IN_NAME.exec(given.fileName ?? '') ?? [];
  const { from = named, to = namedLast } = given;
  if (!from || !to || !isDay(from) || !isDay(to) || to < from)
    refuse(
      "This is claude.ai's spend report, whose days are only in its file's name. Keep that name, or give the first and last day as from and to.",
    );
  if (from.slice(0, 7) !== to.slice(0, 7))
    refuse(
      `This spend report has one amount for ${from} to ${to}, which can't be split by month. Download one for each month.`,
    );
  const days = { utcDay: from, lastDay: to, charge: 'TOKENS' } as const;
  const lines = await readLines(text, SPEND_CSV, 'email', () => (read) => ({
    ...days,
    // Use that is nobody's has a remark in brackets.
    email: read('email', (cell) => (cell.startsWith('(') ? undefined : readEmail(cell))),
    accountId: read('account_uuid', readName),
    product: read('product', (cell) => productKey(readName(cell) ?? '')),
    model: read('model', readName),
  }));
  if (lines.length === 0) refuse('The spend report has no rows. If nothing was billed, type a total of 0.');
  return { source: 'SPEND_CSV', lines: lines.concat({ ...days, amountNanos: 0n }) };
}

const readName = (cell: string): string | undefined =>
  /^-+$/.test(cell) ? undefined : checkedName(cell, '');

/** Reads every row before it refuses. Each needs `key`, but for a sum that someone has put under them. */
async function readLines<Column extends string>(
  text: string,
  layout: Layout<Column>,
  key: NoInfer<Column>,
  readerFor: (table: Table<Column>) => (read: Read<Column>) => Omit<ReportLine, 'amountNanos'>,
): Promise<ReportLine[]> {
  const problems: string[] = [];
  const table = await readTable(text, layout, problems);
  if (!table.columns.includes(key)) refuse(`The file has a "${layout.mark}" column, but no "${key}" column.`);
  checkGivenOnce(table);
  const readAmount = signedAmountReader(
    table.rows.flatMap(({ cells }) => cells[layout.mark] ?? []),
    table.separator,
  );
  const readRest = readerFor(table);
  const isSum = (cells: Cells<Column>): boolean =>
    Object.entries<string | undefined>(cells).every(
      ([column, cell = '']) => column === layout.mark || SUM.test(cell),
    );

  const rows = await mapInSlices(table.rows, ({ place, cells }) => {
    const read: Read<Column> = (column, reader) => {
      const cell = cells[column];
      return cell === undefined ? undefined : readCell(`${place}: ${column}`, cell, reader, problems);
    };
    const amountNanos = read(layout.mark, readAmount) ?? 0n;
    if (isSum(cells)) return { place, amountNanos };
    for (const column of [key, layout.mark])
      if (cells[column] === undefined) problems.push(`${place}: ${column} is missing.`);
    return { place, amountNanos, line: { ...readRest(read), amountNanos } };
  });
  const lines = rows.flatMap(({ line }) => line ?? []);
  const total = nanosToCents(sumOf(lines, ({ amountNanos }) => amountNanos));
  for (const { place, amountNanos, line } of rows) {
    if (!line && amountNanos !== 0n && nanosToCents(amountNanos) !== total)
      problems.push(`${place}: it has an amount and no ${key}, and is not the sum of the other rows.`);
  }
  if (problems.length > 0) layout.refuse(problems);
  return lines;
}

/** Files that were joined may overlap, which would bill the same use twice. */
function checkGivenOnce({ rows }: Table<string>): void {
  if (rows.at(-1)?.part === rows[0]?.part) return;
  const parts = new Map<string, number>();
  for (const { place, part, cells } of rows) {
    const key = JSON.stringify(cells);
    if ((parts.get(key) ?? part) !== part)
      refuse(`${place} repeats a row from under an earlier header. Load each file by itself.`);
    parts.set(key, part);
  }
}

/** A credit has a minus or brackets, and a spreadsheet saves a tiny amount with an exponent. */
function signedAmountReader(cells: string[], separator: string): (cell: string) => bigint {
  const isCredit = (cell: string): boolean => /^\$?[-−(].*\d/.test(cell);
  const plain = (cell: string): string => {
    const size = isCredit(cell) ? cell.replace(/^(\$?)[-−]|^(\$?)\((.*)\)$/, '$1$2$3') : cell;
    return /^\d(?:[.,]\d+)?e-\d+$/i.test(size) ? Number(size.replace(',', '.')).toFixed(9) : size;
  };
  // As downloaded, 1.250 is a dollar and a quarter.
  const proof = separator === ',' && !cells.some((cell) => cell.includes(',')) ? ['0.5'] : [];
  const read = amountReader(
    cells
      .filter((cell) => !/e-/i.test(cell))
      .map(plain)
      .concat(proof),
    separator,
  );
  return (cell) => {
    if (/\de\+?\d+\)?$/i.test(cell))
      throw new Refusal(
        'BAD_USER_INPUT',
        'has an exponent, so a spreadsheet may have rounded it. Format the column as a number, and save it again.',
      );
    try {
      return (isCredit(cell) ? -1n : 1n) * read(plain(cell));
    } catch (error) {
      // The reader is the roster's, whose fees have no sign.
      if (error instanceof Refusal) error.message = error.message.replace('from 0 to', 'from -1,000,000 to');
      throw error;
    }
  };
}
