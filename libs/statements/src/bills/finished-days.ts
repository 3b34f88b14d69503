import { type Day, dayFromDate } from '@tokentab/platform';
import { refuse, type Report } from './read/report';

/** Leaves out the UTC days that are not over, since a bill for one would stand in place of the use still to come. */
export function finishedPart(report: Report, now: Date): Report {
  // Scripts have always loaded these whole, today included. They get a warning instead.
  if (report.source === 'COST_REPORT' || report.source === 'USAGE_REPORT') return report;
  const today = dayFromDate(now);
  const ahead = report.lines.find(({ utcDay, amountNanos }) => utcDay > today && amountNanos !== 0n);
  if (ahead) refuse(`The report has an amount for ${ahead.utcDay}, which is in the future. Check its dates.`);
  const span = report.lines.find(({ lastDay }) => lastDay !== undefined && lastDay >= today);
  if (span)
    refuse(
      `This report has one amount for the days up to ${span.lastDay}, which is not over in UTC. Download one that ends before ${today}.`,
    );
  const lines = report.lines.filter(({ utcDay }) => utcDay < today);
  if (lines.length === 0) refuse('No day of the report is over in UTC. Load it once one is.');
  const unfinished: Day[] = report.lines.flatMap(({ utcDay }) => (utcDay < today ? [] : utcDay));
  return { ...report, lines, unreadyDays: [...new Set(unfinished.concat(report.unreadyDays ?? []))].sort() };
}
