import { countOf, eachInSlices, Refusal } from '@tokentab/platform';
import Papa from 'papaparse';
import { MAX_ROSTER_ROWS, refuseRoster } from '../rows';

/** Each column's headings, without case, spaces or punctuation. */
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
};
export type Column = keyof typeof HEADINGS;

export interface Table {
  separator: string;
  /** Empty cells are left out. */
  rows: { place: string; cells: Partial<Record<Column, string>> }[];
  ignoredColumns: string[];
}

const LINES_ABOVE_HEADER = 50;
const MAX_HEADER_LENGTH = 20_000;
const SEPARATORS = [',', ';', '\t', '|'];

export const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function columnOf(heading: string): Column | undefined {
  const key = bare(heading);
  return (Object.keys(HEADINGS) as Column[]).find((column) => HEADINGS[column].includes(key));
}

/** The rows under the first line that has an `email` heading. They are numbered as a spreadsheet shows them. */
export async function readTable(text: string, problems: string[]): Promise<Table> {
  const lines = text.split(/\r{0,2}\n|\r/);
  const { index, separator } = findHeader(lines);
  const { data, errors } = Papa.parse<string[]>(lines.slice(index).join('\n'), {
    delimiter: separator,
    newline: '\n',
  });
  const placeOf = (position: number): string => `Row ${index + position + 1}`;
  if (errors[0])
    refuseRoster([`${placeOf(errors[0].row ?? 0)}: a quotation mark is unclosed or out of place.`]);

  const headings = (data[0] ?? []).map(tidy);
  const columns = headings.map(columnOf);
  const twice = columns.find((column, position) => column && columns.indexOf(column) < position);
  if (twice) refuseRoster([`${placeOf(0)}: two columns mean ${twice}. Remove or rename one.`]);

  const rows: Table['rows'] = [];
  await eachInSlices(data.entries(), ([position, untidy]) => {
    const cells = untidy.map(tidy);
    const isHeader = columnOf(cells[columns.indexOf('email')] ?? '') === 'email';
    if (isHeader || !cells.some(Boolean)) return;
    if (cells.slice(headings.length).some(Boolean)) {
      problems.push(
        `${placeOf(position)}: it has more cells than the header. Quote a value that holds "${separator}".`,
      );
      return;
    }
    const filled = cells.flatMap((cell, at) => (cell && columns[at] ? [[columns[at], cell] as const] : []));
    if (rows.push({ place: placeOf(position), cells: Object.fromEntries(filled) }) > MAX_ROSTER_ROWS) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `A roster can have ${countOf(MAX_ROSTER_ROWS, 'row')} at most. Split it.`,
      );
    }
  });
  return { separator, rows, ignoredColumns: headings.filter((heading, at) => heading && !columns[at]) };
}

function findHeader(lines: string[]): { index: number; separator: string } {
  for (const [index, line] of lines.slice(0, LINES_ABOVE_HEADER + 1).entries()) {
    if (line.length > MAX_HEADER_LENGTH) continue;
    const { data, meta } = Papa.parse<string[]>(line, { delimitersToGuess: SEPARATORS });
    if (data[0]?.some((heading) => columnOf(heading) === 'email'))
      return { index, separator: meta.delimiter };
  }
  return refuseRoster([
    `No header with an "email" column is in the first ${LINES_ABOVE_HEADER} lines. Save the sheet as CSV, with commas, semicolons or tabs.`,
  ]);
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
