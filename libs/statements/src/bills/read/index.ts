import { hasHeading, MEMBER_LIST_HEADINGS } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { CONSOLE_CSV, type Given, readConsoleCsv, readSpendCsv, SPEND_CSV } from './csv-reports';
import { readJsonReport } from './json-reports';
import { MAX_CENTS } from './pages';
import { refuse, type Report } from './report';

export const isMemberList = (text: string): boolean =>
  !isJson(text) && hasHeading(text, MEMBER_LIST_HEADINGS.seat_tier) && !isSpendReport(text);

/** Any of Anthropic's reports of cost, as a file. */
export async function readReport(text: string, given: Given = {}): Promise<Report> {
  if (text.trim() === '') refuse('The file is empty.');
  if (given.from && given.to && given.to < given.from)
    refuse(`The last day (${given.to}) is before the first (${given.from}).`);
  const report = await reportIn(text, given);
  if (report.lines.length === 0)
    refuse(
      "Anthropic's figures for these days are not ready: see data_refreshed_at. They come 4 to 24 hours late.",
    );
  const size = sumOf(report.lines, ({ amountNanos }) => (amountNanos < 0n ? -amountNanos : amountNanos));
  if (size >= BigInt(MAX_CENTS) * NANOS_PER_CENT)
    refuse('The amounts add up to a billion dollars or more. Are they in cents?');
  return report;
}

const isJson = (text: string): boolean => /^\s*[{[]\s*["{[\]}]/.test(text);
const isSpendReport = (text: string): boolean => hasHeading(text, SPEND_CSV.headings.total_net_spend_usd);

async function reportIn(text: string, given: Given): Promise<Report> {
  if (isJson(text)) return readJsonReport(text, given);
  if (hasHeading(text, CONSOLE_CSV.headings.cost_usd)) return readConsoleCsv(text, given);
  if (isSpendReport(text)) return readSpendCsv(text, given);
  if (hasHeading(text, ['usageinputtokensnocache', 'usageoutputtokens']))
    refuse(
      "This is the Console's file of tokens, with no money in it. Send the one from its Cost page instead.",
    );
  return refuse(
    'The report is not JSON, and not a CSV file with a "cost_usd" column, as the Console gives, or a "Total Net Spend USD" column, as claude.ai gives. A workbook must be saved as CSV, and a PDF typed in as a total.',
  );
}
