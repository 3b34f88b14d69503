import { type Census, loadCensus } from '@tokentab/orgs';
import { queueDeliveries } from '@tokentab/outbox';
import { groupedBy, selectFrom } from '@tokentab/platform';
import { censusUnder } from '@tokentab/reports';
import { type Figures, type Payload, payloadSchema } from '../payload/payload';
import { footprintsOf } from '../privacy';
import { personIn, type Subject, subjectKey } from '../subjects';
import type { Check } from './check-scope';
import { type Trigger, markRaised } from './raised';

const MAX_STORED_LINES = 500;

/**
 * Stores unraised triggers as one message for all that go to the same destinations. `figuresOf` is asked for
 * each whole message, and for each member's or team's part of it.
 */
export async function raise<F extends Trigger>(
  check: Check,
  fresh: F[],
  figuresOf: (some: F[], census: Census) => Figures,
): Promise<void> {
  if (check.collect) return check.collect(fresh);
  if (fresh.length === 0 || (fresh[0]?.subject.kind !== 'org' && check.gather())) return;
  const destinationsOf = ({ owedTo }: F): number[] =>
    check.rule.destinationIds.filter((id) => owedTo?.includes(id) ?? true);
  for (const some of groupedBy(fresh, (trigger) => destinationsOf(trigger).join()).values())
    await store(check, some, destinationsOf(some[0] as F), figuresOf);
}

async function store<F extends Trigger>(
  check: Check,
  fresh: F[],
  destinationIds: number[],
  figuresOf: (some: F[], census: Census) => Figures,
): Promise<void> {
  const { reader, org, rule, now } = check;
  const { orgId, tx } = reader;
  const footprint = await footprintsOf(reader, fresh);
  const census = censusUnder(await loadCensus(reader), fresh[0]?.filter);
  const frozen = (some: F[]): object => {
    const figures = figuresOf(some, census);
    const lines = figures.lines
      .slice(0, MAX_STORED_LINES)
      .map((line) => ({ people: footprint(line.subject).people, ...line }));
    const moreLines = figures.lines.length - lines.length;
    return payloadSchema.encode({
      ...figures,
      version: 1,
      timeZone: org.timeZone,
      lines,
      moreLines,
    } as Payload);
  };
  const personal = fresh.every(({ singledOut, subject }) => singledOut && footprint(subject).people !== 0);
  const { id: messageId } = await tx.alertMessage.create({
    data: {
      orgId,
      ruleId: rule.id,
      kind: rule.kind,
      budgetId: rule.budgetId,
      payload: frozen(fresh),
      personal,
      createdAt: now,
    },
    select: { id: true },
  });
  await markRaised(check, messageId, fresh);

  const parts = groupedBy(
    fresh.filter(({ subject }) => subject.kind !== 'org'),
    ({ subject }) => personIn(subject) ?? subjectKey(subject),
  );
  const subjectOf = (own: F[]): Subject => (own[0] as F).subject;
  await tx.$executeRaw`
    INSERT INTO alert_parts (org_id, message_id, place, member_id, team_id, payload)
    SELECT ${orgId}::int, ${messageId}::int, * FROM (${selectFrom([...[...parts.values()].entries()], {
      place: ['int', ([place]) => place],
      member_id: ['int', ([, own]) => personIn(subjectOf(own))],
      team_id: ['int', ([, own]) => footprint(subjectOf(own)).teamId],
      payload: ['jsonb', ([, own]) => JSON.stringify(frozen(own))],
    })}) parts`;
  const memberIds = [...parts.values()].flatMap((own) => personIn(subjectOf(own)) ?? []);
  await queueDeliveries(reader, messageId, destinationIds, memberIds);
}
