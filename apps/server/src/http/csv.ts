import { StreamableFile } from '@nestjs/common';
import { giveWay, slicesOf } from '@tokentab/platform';
import { stringify } from 'csv-stringify/sync';

/** An exact amount, such as `{ decimal: '-12.50' }`. Unlike text, it stays a number in a spreadsheet. */
export interface Decimal {
  decimal: string;
}

export type CsvCell = string | number | bigint | boolean | Date | Decimal | null | undefined;

/** Each column's heading, and how to get its cell from a row. */
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

export const CSV_TYPE = 'text/csv; charset=utf-8';

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe in front. Excel reads accents rightly only
 * after a byte-order mark, which a script would take for part of the first heading, so `bom` must be asked for.
 */
export function csvOf<Row>(
  rows: readonly Row[],
  columns: CsvColumns<Row>,
  { header = true, bom = false } = {},
): string {
  const cells = Object.values(columns);
  return stringify(
    rows.map((row) => cells.map((cell) => cell(row))),
    {
      header,
      bom,
      columns: Object.keys(columns),
      escape_formulas: true,
      cast: {
        boolean: String,
        date: (moment) => moment.toISOString(),
        object: (amount) => numberCell(amount as unknown as Decimal),
      },
    },
  );
}

/** Only a minus sign would be escaped, and options of a cell's own take ten times as long as the cell. */
const numberCell = ({ decimal }: Decimal): string | { value: string; escape_formulas: false } =>
  decimal.startsWith('-') ? { value: decimal, escape_formulas: false } : decimal;

export const attachment = (name?: string): string => (name ? `attachment; filename="${name}"` : 'attachment');

/** For rows that are all at hand. They are written out at once, since a slow reader would keep them in memory. */
export async function csvFile<Row>(
  rows: readonly Row[],
  columns: CsvColumns<Row>,
  { bom = false, name }: { bom?: boolean; name?: string },
): Promise<StreamableFile> {
  const pieces = [Buffer.from(csvOf([], columns, { bom }))];
  for (const some of slicesOf(rows, 100)) {
    pieces.push(Buffer.from(csvOf(some, columns, { header: false })));
    await giveWay();
  }
  return new StreamableFile(Buffer.concat(pieces), { type: CSV_TYPE, disposition: attachment(name) });
}
