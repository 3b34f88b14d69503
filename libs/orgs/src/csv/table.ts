import { countOf, eachInSlices, Refusal } from '@tokentab/platform';
import Papa from 'papaparse';

/** A kind of CSV file. */
export interface Layout<Column extends string> {
  /** With its article, as in "A roster". */
  noun: string;
  /** Each column's headings, without case, spaces or punctuation. */
  headings: Record<Column, string[]>;
  /** The column by which the header is found. */
  mark: NoInfer<Column>;
  maxRows: number;
  refuse(problems: string[]): never;
}

export interface Table<Column extends string> {
  separator: string;
  columns: Column[];
  /** Empty cells are left out. `part` counts the headers above a row, as where two files were joined. */
  rows: { place: string; part: number; cells: Partial<Record<Column, string>> }[];
  ignoredColumns: string[];
}

const LINES_ABOVE_HEADER = 50;
const MAX_HEADER_LENGTH = 20_000;
const SEPARATORS = [',', ';', '\t', '|'];

export const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const linesOf = (text: string, limit?: number): string[] => text.split(/\r{0,2}\n|\r/, limit);

/** Whether a header near the top of the text has one of these headings. */
export const hasHeading = (text: string, headings: string[]): boolean =>
  findHeader(linesOf(text, LINES_ABOVE_HEADER + 1), headings) !== undefined;

/** The rows under the header. They are numbered as a spreadsheet shows them. */
export async function readTable<Column extends string>(
  text: string,
  { noun, headings: known, mark, maxRows, refuse }: Layout<Column>,
  problems: string[],
): Promise<Table<Column>> {
  const columnOf = (heading: string): Column | undefined =>
    (Object.keys(known) as Column[]).find((column) => known[column].includes(bare(heading)));
  const lines = linesOf(text);
  const { index, separator } =
    findHeader(lines, known[mark]) ??
    refuse([
      `No header with ${/^[aeiou]/.test(mark) ? 'an' : 'a'} "${mark}" column is in the first ${LINES_ABOVE_HEADER} lines. Save the sheet as CSV, with commas, semicolons or tabs.`,
    ]);
  const { data, errors } = Papa.parse<string[]>(lines.slice(index).join('\n'), {
    delimiter: separator,
    newline: '\n',
  });
  const placeOf = (position: number): string => `Row ${index + position + 1}`;
  if (errors[0]) refuse([`${placeOf(errors[0].row ?? 0)}: a quotation mark is unclosed or out of place.`]);

  const headings = (data[0] ?? []).map(tidy);
  const columns = headings.map(columnOf);
  const twice = columns.find((column, position) => column && columns.indexOf(column) < position);
  if (twice) refuse([`${placeOf(0)}: two columns mean ${twice}. Remove or rename one.`]);

  const rows: Table<Column>['rows'] = [];
  let part = 0;
  await eachInSlices(data.entries(), ([position, untidy]) => {
    const cells = untidy.map(tidy);
    const isHeader = known[mark].includes(bare(cells[columns.indexOf(mark)] ?? ''));
    if (isHeader) part++;
    if (isHeader || !cells.some(Boolean)) return;
    if (cells.slice(headings.length).some(Boolean)) {
      problems.push(
        `${placeOf(position)}: it has more cells than the header. Quote a value that holds "${separator}".`,
      );
      return;
    }
    const filled = cells.flatMap((cell, at) => (cell && columns[at] ? [[columns[at], cell] as const] : []));
    if (rows.push({ place: placeOf(position), part, cells: Object.fromEntries(filled) as object }) > maxRows)
      throw new Refusal('LIMIT_EXCEEDED', `${noun} can have ${countOf(maxRows, 'row')} at most. Split it.`);
  });
  return {
    separator,
    columns: columns.flatMap((column) => column ?? []),
    rows,
    ignoredColumns: headings.filter((heading, at) => heading && !columns[at]),
  };
}

function findHeader(lines: string[], marks: string[]): { index: number; separator: string } | undefined {
  for (const [index, line] of lines.slice(0, LINES_ABOVE_HEADER + 1).entries()) {
    if (line.length > MAX_HEADER_LENGTH) continue;
    const { data, meta } = Papa.parse<string[]>(line, { delimitersToGuess: SEPARATORS });
    if (data[0]?.some((heading) => marks.includes(bare(heading))))
      return { index, separator: meta.delimiter };
  }
  return undefined;
}

/** One line with single spaces, and without the marks that keep a cell as text in a spreadsheet. */
function tidy(cell: string): string {
  return cell
    .normalize()
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^=?"([^"]*)"$/, '$1')
    .replace(/^'(?=[=+\-@\d])/, '');
}
