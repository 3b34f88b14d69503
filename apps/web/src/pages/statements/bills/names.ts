import type { Schema } from '../../../api';

export type ReportSource = Exclude<Schema<'InvoiceSource'>, 'TOTAL'>;

export const REPORTS: Record<ReportSource, string> = {
  ANALYTICS_COST: 'cost analytics',
  CONSOLE_CSV: "the Console's cost file",
  SPEND_CSV: "claude.ai's spend report",
  COST_REPORT: 'cost report',
  USAGE_REPORT: 'Claude Code usage report',
};

export const COVERS: Record<Schema<'BillCovers'>, string> = {
  TOKENS: 'Tokens',
  SEATS: 'Seats',
  BOTH: 'Tokens and seats',
};
