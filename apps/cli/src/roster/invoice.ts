import { basename } from 'node:path';
import { Command } from 'commander';
import { connected, type Connection } from '../api';
import { countOf, dollars, printable } from '../wording';
import { queryOf, readingFiles } from './options';
import { postFiles } from './post-file';
import { describeRoster, type Outcome } from './roster';

interface Loaded {
  source: keyof typeof REPORTS;
  account: { name: string };
  from: string;
  to: string;
  days: number;
  billed: string;
  dryRun: boolean;
}

const REPORTS = {
  ANALYTICS_COST: 'analytics cost report',
  CONSOLE_CSV: 'Console cost file',
  SPEND_CSV: 'claude.ai spend report',
  COST_REPORT: 'cost report',
  USAGE_REPORT: 'usage report',
};

export const invoiceCommand = readingFiles(connected(new Command('invoice'), 'an admin key'))
  .description("load one of Anthropic's reports of cost, to compare with what was measured, or to book")
  .argument('<files...>', 'the saved JSON pages of one report, CSV downloads, or - for standard input')
  .option('--account <name>', 'the account that it is the bill of (default: the default account)')
  .option('--from <day>', "its first day, where the file doesn't show it")
  .option('--to <day>', 'its last day')
  .action(async (files: string[], options: Connection & { account?: string; json?: boolean }) => {
    // A CSV file is a report by itself, and its name may hold its days.
    const sheets = files.filter((file) => /\.[ct]sv$/i.test(file));
    const reports = [files.filter((file) => !sheets.includes(file)), ...sheets.map((file) => [file])];
    for (const parts of reports.filter(({ length }) => length > 0)) {
      const query = queryOf(options);
      query.set('name', basename(parts[0] as string));
      const answer = await postFiles<Loaded | Outcome>(options, `/v1/invoices?${query}`, parts);
      if (options.json) console.log(JSON.stringify(answer, null, 2));
      else
        console.log(
          'people' in answer ? describeRoster(answer) : describe(answer, options.account !== undefined),
        );
    }
  });

function describe(
  { source, account, from, to, days, billed, dryRun }: Loaded,
  namesAccount: boolean,
): string {
  const whose = namesAccount ? ` for ${printable(account.name)}` : '';
  return `${dryRun ? 'Would load' : 'Loaded'} ${countOf(days, 'day')} of the ${REPORTS[source]}${whose}, from ${from} to ${to}: ${dollars(billed)} billed.`;
}
