import { arrayOf, groupedBy, jsonRows, selectFrom, type Sql, sql } from '@tokentab/platform';
import type { SpendFilter } from '@tokentab/reports';
import { footprintsOf } from '../privacy';
import { personIn, type Subject, subjectKey } from '../subjects';
import type { Check } from './check-scope';
import type { Notice } from './notice';

const MAX_STORED_LINES = 500;

/**
 * Something that a rule finds to hold now. The same finding raises one alert, however often it is found, and
 * none where a higher threshold was raised before.
 */
export interface Finding {
  subject: Subject;
  period: string;
  threshold: number;
  limit: bigint;
  /** The spend that it is about, if any. Findings of one period have the same. */
  filter?: SpendFilter;
  /** The rule names this member, by its scope or by an exception. */
  singledOut?: boolean;
}

/** Those that have raised no alert yet, in their order. */
export async function unraised<F extends Finding>({ reader, rule }: Check, findings: F[]): Promise<F[]> {
  if (findings.length === 0) return [];
  const fresh = await jsonRows<{ index: number }>(
    reader.tx,
    sql`
      SELECT index FROM (${rowsOf(findings)}) found WHERE (
        SELECT true FROM alerts a WHERE org_id = ${reader.orgId} AND rule_id = ${rule.id} AND a.period = found.period
          AND a.subject = found.subject AND a.threshold >= found.threshold AND a.limit = found.limit LIMIT 1) IS NULL
      ORDER BY index`,
  );
  return fresh.map(({ index }) => findings[index] as F);
}

/**
 * Stores unraised findings as one message, with a delivery for each destination. `word` is asked for the
 * whole message, and for each member's or team's part of it.
 */
export async function raise<F extends Finding>(
  check: Check,
  fresh: F[],
  word: (some: F[]) => Notice,
): Promise<void> {
  if (fresh.length === 0 || (fresh[0]?.subject.kind !== 'org' && check.gather())) return;
  const { reader, rule, now } = check;
  const { orgId, tx } = reader;
  const footprint = await footprintsOf(reader, fresh);
  const frozen = (some: F[]): object => {
    const notice = word(some);
    const lines = notice.lines
      .slice(0, MAX_STORED_LINES)
      .map((line) => ({ people: footprint(line.subject).people, ...line }));
    return { ...notice, lines, moreLines: notice.lines.length - lines.length };
  };
  const personal = fresh.every(({ singledOut }) => singledOut);
  const { id: messageId } = await tx.alertMessage.create({
    data: {
      orgId,
      ruleId: rule.id,
      kind: rule.kind,
      budgetId: rule.budgetId,
      notice: frozen(fresh),
      personal,
      createdAt: now,
    },
    select: { id: true },
  });
  // Checks of a rule take turns. Were two to race all the same, the unique key would undo the second, message and all.
  await tx.$executeRaw`
    INSERT INTO alerts (org_id, rule_id, message_id, period, subject, threshold, "limit")
    SELECT DISTINCT ${orgId}::int, ${rule.id}::int, ${messageId}::int, period, subject, threshold, "limit"
    FROM (${rowsOf(fresh)}) found`;

  const parts = groupedBy(
    fresh.filter(({ subject }) => subject.kind !== 'org'),
    ({ subject }) => personIn(subject) ?? subjectKey(subject),
  );
  const subjectOf = (own: F[]): Subject => (own[0] as F).subject;
  await tx.$executeRaw`
    INSERT INTO alert_parts (org_id, message_id, place, member_id, team_id, notice)
    SELECT ${orgId}::int, ${messageId}::int, * FROM (${selectFrom([...[...parts.values()].entries()], {
      place: ['int', ([place]) => place],
      member_id: ['int', ([, own]) => personIn(subjectOf(own))],
      team_id: ['int', ([, own]) => footprint(subjectOf(own)).teamId],
      notice: ['jsonb', ([, own]) => JSON.stringify(frozen(own))],
    })}) parts`;
  await tx.$executeRaw`
    INSERT INTO deliveries (org_id, message_id, destination_id, member_id)
    SELECT d.org_id, ${messageId}::int, d.id, p.member_id FROM destinations d
    LEFT JOIN alert_parts p ON d.kind = 'DIRECT_MESSAGE' AND p.message_id = ${messageId}
    WHERE d.org_id = ${orgId} AND d.id = ANY(${arrayOf('int', rule.destinationIds)}) AND NOT d.deleted
      AND (d.kind <> 'DIRECT_MESSAGE' OR p.member_id IS NOT NULL)
    ORDER BY d.id, p.place`;
}

function rowsOf(findings: Finding[]): Sql {
  return selectFrom([...findings.entries()], {
    index: ['int', ([index]) => index],
    period: ['text', ([, { period }]) => period],
    subject: ['text', ([, { subject }]) => subjectKey(subject)],
    threshold: ['int', ([, { threshold }]) => threshold],
    '"limit"': ['bigint', ([, { limit }]) => limit],
  });
}
