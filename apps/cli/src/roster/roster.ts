import { Command } from 'commander';
import { connected, type Connection } from '../api';
import { countOf } from '../wording';
import { queryOf, readingFiles } from './options';
import { postFiles } from './post-file';
import { describeDays, describeSeatFees, type SeatFees } from './seat-fees';

export interface Outcome {
  dryRun: boolean;
  people: number;
  newMembers: number;
  changes: Change[];
  seatFees: SeatFees;
  ignoredColumns: string[];
}

type Change = { member: string; fact: string; vendor?: string } & Record<
  'from' | 'to' | 'before' | 'after',
  string | null
>;

export const rosterCommand = readingFiles(connected(new Command('roster'), 'an admin key'))
  .description("load teams, cost centres and seats from a CSV file, or from claude.ai's list of members")
  .argument('<file>', 'the CSV file, or - for standard input')
  .option('--replace', 'take the file as the whole history of the people that it names')
  .action(async (file: string, options: Connection & { json?: boolean }) => {
    const outcome = await postFiles<Outcome>(options, `/v1/roster?${queryOf(options)}`, [file]);
    console.log(options.json ? JSON.stringify(outcome, null, 2) : describeRoster(outcome));
  });

export function describeRoster({
  dryRun,
  people,
  newMembers,
  changes,
  seatFees,
  ignoredColumns,
}: Outcome): string {
  const width = changes.reduce((widest, { member }) => Math.max(widest, member.length), 0);
  const named = `The file names ${countOf(people, 'person', 'people')} (${newMembers} new).`;
  const changed = countOf(changes.length, 'change');
  return [
    ...changes.map((change) => `${change.member.padEnd(width)}  ${describeChange(change)}`),
    ...describeSeatFees(seatFees, width),
    ...(ignoredColumns.length > 0 ? [`Columns that were not read: ${ignoredColumns.join(', ')}.`] : []),
    dryRun ? `${named} It would make ${changed}. This was a dry run.` : `${named} It made ${changed}.`,
  ].join('\n');
}

function describeChange({ fact, vendor, before, after, ...days }: Change): string {
  return `${fact.toLowerCase().padEnd(16)}  ${before ?? '(none)'} -> ${after ?? '(none)'}${vendor ? ` at ${vendor}` : ''}${describeDays(days)}`;
}
