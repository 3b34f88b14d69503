import { firstOpenDay, orgOf } from '@tokentab/orgs';
import {
  dateFromDay,
  type Day,
  dayFromDate,
  notFound,
  Refusal,
  type Rows,
  sql,
  type Sql,
  type Tenant,
} from '@tokentab/platform';
import { lockLedger } from '../lock';
import { changeRequests } from '../rollups';
import { OBSERVED_NAMES } from '../write/requests';
import { putBack } from './put-back';

/** Some stored requests, picked under the ledger's lock. */
export interface Picked {
  /** A condition over `requests r`. */
  which: Sql;
  requests: number;
  cost: bigint;
  people: number;
  /** Null where there are none. */
  firstDay: Day | null;
  lastDay: Day | null;
}

export interface Voiding extends Omit<Picked, 'which'> {
  /** Null for one that was only tried. */
  id: number | null;
  reason: string;
  createdAt: Date | null;
  undoneAt: Date | null;
}

/** Takes the requests out of every figure. Their duplicate keys stay, so sending them again changes nothing. */
export async function voidRequests(
  tenant: Tenant,
  { which, requests, cost, people, ...days }: Picked & Record<'firstDay' | 'lastDay', Day>,
  reason: string,
  now: Date,
): Promise<Voiding> {
  const { orgId, tx } = tenant;
  const [firstDay, lastDay] = [dateFromDay(days.firstDay), dateFromDay(days.lastDay)];
  const voiding = await tx.voiding.create({
    data: { orgId, reason, requests, costNanos: String(cost), people, firstDay, lastDay, createdAt: now },
  });
  const columns = sql`id, org_id, at, cost_nanos, ${OBSERVED_NAMES}`;
  await changeRequests(
    tenant,
    sql`
      taken AS (DELETE FROM requests r WHERE r.org_id = ${orgId} AND ${which} RETURNING *),
      kept AS (
        INSERT INTO excluded_requests (state, voiding_id, ${columns})
        SELECT 'VOIDED', ${voiding.id}::int, ${columns} FROM taken),
      delta AS (SELECT -1 AS sign, * FROM taken)`,
  );
  return voidingOf(voiding);
}

export async function undoVoiding(tenant: Tenant, id: number, now: Date): Promise<Voiding> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const voiding = (await tx.voiding.findFirst({ where: { orgId, id } })) ?? notFound('voiding');
  if (voiding.undoneAt) throw new Refusal('CONFLICT', 'This voiding is already undone.');
  const open = firstOpenDay(await orgOf(tenant));
  if (open && dayFromDate(voiding.firstDay) < open)
    throw new Refusal('CONFLICT', `The days before ${open} are sealed, so this voiding can't be undone.`);
  await putBack(tenant, sql`voiding_id = ${id}`);
  return voidingOf(await tx.voiding.update({ where: { id }, data: { undoneAt: now } }));
}

/** Newest first: a page, those with some ids, or all. */
export async function listVoidings(
  { orgId, tx }: Tenant,
  { first, beforeId, ids }: { first?: number; beforeId?: number; ids?: number[] } = {},
): Promise<(Voiding & { id: number })[]> {
  const where = { orgId, id: { lt: beforeId, in: ids } };
  return (await tx.voiding.findMany({ where, orderBy: { id: 'desc' }, take: first })).map(voidingOf);
}

function voidingOf({ costNanos, firstDay, lastDay, ...rest }: Rows.Voiding): Voiding & { id: number } {
  return {
    ...rest,
    cost: BigInt(costNanos.toFixed()),
    firstDay: dayFromDate(firstDay),
    lastDay: dayFromDate(lastDay),
  };
}
