import {
  arrayOf,
  type Day,
  type DayRange,
  jsonRows,
  selectFrom,
  type Sql,
  sql,
  type Tenant,
} from '@tokentab/platform';
import type { SpendFilter, Split } from '@tokentab/reports';
import { type Subject, subjectKey } from '../subjects';
import type { Check } from './check-scope';

/**
 * Something that a rule finds to hold now. The same trigger raises one alert, however often it is found, and
 * none where a higher threshold was raised before.
 */
export interface Trigger {
  subject: Subject;
  period: string;
  threshold: number;
  limit: bigint;
  /** The spend that it is about, if any. Triggers of one period have the same. */
  filter?: SpendFilter;
  /** The part of that spend which its figure is. */
  split?: Split;
  /** The rule names this member, by its scope or by an exception. */
  singledOut?: boolean;
  /** It was raised before, in a message that was withdrawn from these destinations. They alone are told. */
  owedTo?: number[];
  /** Where its limit was just changed, the one that it had. */
  formerLimit?: bigint;
}

/** A trigger's `period`, where that is a run of days. It is stored, so its form stays whatever the wording does. */
export const periodKey = ({ from, to }: DayRange): string => (from === to ? from : `${from} to ${to}`);

/** In place of a run of days, for a subject that alerts once. */
export const FOR_GOOD = 'always';

export const firstDayOf = (key: string): Day => key.split(' ')[0] as Day;

/** Each once, in the order in which they were found. */
export const periodsOf = (triggers: { days: DayRange }[]): DayRange[] => [
  ...new Map(triggers.map(({ days }) => [periodKey(days), days])).values(),
];

/** Those that have raised no alert yet, or whose alert is owed to a destination, in their order. */
export async function unraised<F extends Trigger>(
  { reader, rule, collect }: Check,
  triggers: F[],
): Promise<F[]> {
  if (triggers.length === 0 || collect) return triggers;
  const open = await jsonRows<{ index: number; owedTo: number[] | null }>(
    reader.tx,
    sql`
      SELECT * FROM (
        SELECT index, (
          SELECT owed_to FROM alerts a WHERE ${covers(reader, rule.id)} AND a.limit = found.limit
          ORDER BY a.threshold LIMIT 1) AS "owedTo"
        FROM (${rowsOf(triggers)}) found) looked_up
      WHERE "owedTo" IS NULL OR "owedTo" && ${arrayOf('int', rule.destinationIds)} ORDER BY index`,
  );
  return open.map(({ index, owedTo }) => ({ ...(triggers[index] as F), owedTo: owedTo ?? undefined }));
}

/** As `unraised`. But what a changed rule finds at once, and had raised under another limit, is not news. */
export async function unraisedUnderAnyLimit<F extends Trigger>(check: Check, triggers: F[]): Promise<F[]> {
  if (check.moved === undefined && !check.collect) await carryOver(check.reader, check.rule.id, triggers);
  return unraised(check, triggers);
}

/** Counts triggers as raised where they were under their former limit, or under any if they name none. */
export async function carryOver(tenant: Tenant, ruleId: number, triggers: Trigger[]): Promise<void> {
  if (triggers.length === 0) return;
  await tenant.tx.$executeRaw`
    INSERT INTO alerts (org_id, rule_id, period, subject, threshold, "limit", message_id, owed_to)
    SELECT DISTINCT org_id, rule_id, found.period, found.subject, found.threshold, found.limit, message_id, owed_to
    FROM (${rowsOf(triggers)}) found, LATERAL (
      SELECT * FROM alerts a WHERE ${covers(tenant, ruleId)} AND a.limit = coalesce(former_limit, a.limit)
      ORDER BY a.threshold, a.id DESC LIMIT 1) earlier
    ON CONFLICT (rule_id, period, subject, threshold, "limit") DO UPDATE SET owed_to = excluded.owed_to`;
}

export async function markRaised(
  { reader: { orgId, tx }, rule }: Check,
  messageId: number,
  triggers: Trigger[],
): Promise<void> {
  const owed = triggers.filter(({ owedTo }) => owedTo);
  if (owed.length > 0) {
    await tx.$executeRaw`
      DELETE FROM alerts WHERE org_id = ${orgId} AND rule_id = ${rule.id}
        AND (period, subject, threshold, "limit") IN (SELECT period, subject, threshold, "limit" FROM (${rowsOf(owed)}) found)`;
  }
  // Checks of a rule take turns. Were two to race all the same, the unique key would undo the second, message and all.
  await tx.$executeRaw`
    INSERT INTO alerts (org_id, rule_id, message_id, period, subject, threshold, "limit")
    SELECT DISTINCT ${orgId}::int, ${rule.id}::int, ${messageId}::int, period, subject, threshold, "limit"
    FROM (${rowsOf(triggers)}) found`;
}

/** Over `alerts a` and `found`, whatever their limits. */
const covers = ({ orgId }: Tenant, ruleId: number): Sql => sql`
  org_id = ${orgId} AND rule_id = ${ruleId} AND a.period = found.period AND a.subject = found.subject
  AND a.threshold >= found.threshold`;

function rowsOf(triggers: Trigger[]): Sql {
  return selectFrom([...triggers.entries()], {
    index: ['int', ([index]) => index],
    period: ['text', ([, { period }]) => period],
    subject: ['text', ([, { subject }]) => subjectKey(subject)],
    threshold: ['int', ([, { threshold }]) => threshold],
    '"limit"': ['bigint', ([, { limit }]) => limit],
    former_limit: ['bigint', ([, { formerLimit }]) => formerLimit],
  });
}
