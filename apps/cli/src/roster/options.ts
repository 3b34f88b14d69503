import type { Command } from 'commander';

const PASSED_ON = [
  'dryRun',
  'replace',
  'dateOrder',
  'encoding',
  'start',
  'seatPlan',
  'standardFee',
  'premiumFee',
  'account',
  'from',
  'to',
];

/** What both commands take, since either can be given claude.ai's list of members. */
export const readingFiles = (command: Command): Command =>
  command
    .option('--dry-run', 'show what would change, and change nothing')
    .option(
      '--seat-plan <plan>',
      "for claude.ai's list of members: whether its seats are of Team or Enterprise",
    )
    .option('--standard-fee <dollars>', "a Standard seat's monthly fee there, if not the list price")
    .option('--premium-fee <dollars>', "a Premium seat's")
    .option('--start <day>', "the first day for people's rows that have none, as YYYY-MM-DD")
    .option('--date-order <order>', 'how to read a date such as 03/04/2026: DMY or MDY')
    .option('--encoding <name>', 'the encoding, such as windows-1252, where accents come out wrong')
    .option('--json', 'print the answer as JSON');

export function queryOf(options: object): URLSearchParams {
  const given = Object.entries(options).filter(([name]) => PASSED_ON.includes(name));
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
}
