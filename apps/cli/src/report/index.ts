import { Command, Option } from 'commander';
import { connected } from '../api';
import { fetchCsv, fetchReport, rangeOf } from './fetch';
import { FILTER_OPTIONS, listsOf, tagCalled } from './filter';
import { GROUPINGS, readDay, readGrouping, readTop, type ReportOptions } from './options';
import { renderReport } from './render';

const report = connected(new Command('report'), 'any key but an ingest key')
  .description('print spend against the period before, the narration share and the top advice')
  .option('--from <day>', 'the first day, as YYYY-MM-DD (default: 30 days in all)', readDay)
  .option('--to <day>', "the last day (default: today, in the organisation's time zone)", readDay)
  .addOption(
    new Option('--by <rows>', `what the rows are: ${GROUPINGS.join(', ')}`)
      .argParser(readGrouping)
      .default('CATEGORY', 'category'),
  )
  .addOption(
    new Option('--top <count>', 'how many rows the table shows before the rest')
      .argParser(readTop)
      .default(15)
      .conflicts(['json', 'csv']),
  )
  .addOption(new Option('--json', 'print the whole report as JSON').conflicts('csv'))
  .option('--csv', 'print every row as CSV')
  .addOption(
    new Option('--bom', 'print CSV with the byte-order mark that Excel needs to read accents')
      .implies({ csv: true })
      .conflicts(['json', 'top']),
  )
  .action(async (options: ReportOptions) => {
    const range = await rangeOf(options);
    if (options.by.startsWith('tag:')) options.by = await tagCalled(options, options.by.slice('tag:'.length));
    const filters = await listsOf(options, range.to);
    if (options.csv) return console.log((await fetchCsv(options, range, filters)).trimEnd());
    const found = await fetchReport(options, range, filters);
    console.log(options.json ? JSON.stringify(found, null, 2) : renderReport(found, process.stdout.columns));
  });
for (const option of FILTER_OPTIONS) report.addOption(option);

export const REPORT_COMMANDS: Command[] = [report];
