import { idsOfPerson, memberById, memberLabels, minimumOf, NONE, type Reader } from '@tokentab/orgs';
import { notFound, Refusal, type Rows, type Tenant } from '@tokentab/platform';
import type { Subject } from '../subjects';
import { judgeAfresh } from './due';

export interface Stop extends Pick<Rows.Stop, 'id' | 'ruleId' | 'createdAt'> {
  /** Null in aggregate-only mode for a session, whose stop says something of one person's use. */
  member: { id: number; label: string } | null;
  sessionId: number | null;
}

export type Stoppable = { memberId: number } | { sessionId: number };

const MAX_STOPS = 10_000;

/** Newest first. */
export async function listStops(reader: Reader, id?: number): Promise<Stop[]> {
  const stops = await reader.tx.stop.findMany({
    where: { orgId: reader.orgId, id },
    orderBy: { id: 'desc' },
  });
  const labels = await memberLabels(
    reader,
    stops.map(({ memberId }) => memberId),
  );
  return stops.map(({ memberId, sessionId, ...stop }) => {
    const isShown = sessionId === NONE || minimumOf(reader) === undefined;
    return {
      ...stop,
      member: isShown ? { id: memberId, label: labels.get(memberId) as string } : null,
      sessionId: (isShown && sessionId) || null,
    };
  });
}

/** Stopping twice changes nothing. */
export async function stopByHand(reader: Reader, whom: Stoppable, now: Date): Promise<Stop> {
  const { orgId, tx } = reader;
  if ((await tx.stop.count({ where: { orgId } })) >= MAX_STOPS)
    throw new Refusal('LIMIT_EXCEEDED', `An organisation can have ${MAX_STOPS} stops at most. Release some.`);
  const key =
    'memberId' in whom
      ? { orgId, memberId: (await memberById(reader, whom.memberId)).id, sessionId: NONE }
      : { orgId, memberId: await memberOf(reader, whom.sessionId), sessionId: whom.sessionId };
  const { id } = await tx.stop.upsert({
    where: { orgId_memberId_sessionId: key },
    create: { ...key, createdAt: now },
    update: { ruleId: null },
  });
  await judgeAfresh(reader);
  return (await listStops(reader, id))[0] as Stop;
}

async function memberOf({ orgId, tx }: Tenant, sessionId: number): Promise<number> {
  const day =
    sessionId === NONE
      ? null
      : await tx.sessionDay.findFirst({
          where: { orgId, sessionId },
          select: { memberId: true },
          orderBy: { day: 'desc' },
        });
  return day?.memberId ?? notFound('session');
}

export async function stopSessions(
  tenant: Tenant,
  ruleId: number,
  subjects: Subject[],
  now: Date,
): Promise<void> {
  const { orgId, tx } = tenant;
  const data = subjects.flatMap((subject) =>
    subject.kind === 'session'
      ? { orgId, ruleId, memberId: subject.memberId, sessionId: subject.id, createdAt: now }
      : [],
  );
  if (data.length > 0 && (await tx.stop.createMany({ data, skipDuplicates: true })).count > 0)
    await judgeAfresh(tenant);
}

/** A member's release covers their sessions too. Returns how many stops it lifted. */
export async function release(tenant: Tenant, whom: Stoppable | { id: number }): Promise<number> {
  if ('sessionId' in whom && whom.sessionId === NONE) notFound('session');
  if (!('memberId' in whom)) return deleteStops(tenant, whom);
  await memberById(tenant, whom.memberId);
  return deleteStops(tenant, { memberId: { in: await idsOfPerson(tenant, whom.memberId) } });
}

export async function deleteStops(tenant: Tenant, which: Rows.Prisma.StopWhereInput): Promise<number> {
  const { count } = await tenant.tx.stop.deleteMany({ where: { ...which, orgId: tenant.orgId } });
  if (count > 0) await judgeAfresh(tenant);
  return count;
}
