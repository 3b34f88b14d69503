import {
  type Database,
  inGroup,
  type OrgGroup,
  sql,
  type Tenant,
  type Transaction,
} from '@tokentab/platform';
import { drainInbox, type TurnSetup } from './inbox/drain';
import { INBOX_VERSION } from './inbox/format';
import { restateStep } from './restating/step';
import { AWAITS_RULES } from './restating/waiting';
import { enterLedger } from './rules/apply';

/**
 * One turn at an organisation's ledger: a write from the inbox, then a step of restating. A turn is short,
 * so that organisations share the workers and live data flows during a restatement.
 */
export async function takeLedgerTurn(
  database: Database,
  orgId: number,
  setup: TurnSetup,
): Promise<{ worked: boolean; restated: boolean; backlog: boolean }> {
  const { drained, restating } = await drainInbox(database, orgId, setup);
  const restatesOn =
    restating &&
    (await database.forOrg(orgId, async (tenant) => {
      await enterLedger(tenant, setup.rulesVersion);
      return restateStep(tenant);
    }));
  return {
    worked: drained !== 'idle' || restating,
    restated: restating,
    backlog: drained === 'full' || restatesOn,
  };
}

/** Over `orgs`. It asks once for each organisation, so a long inbox doesn't slow it. */
const HAS_WORK = sql`deleted_at IS NULL AND (${AWAITS_RULES}
  OR (SELECT true FROM inbox WHERE org_id = orgs.id AND lane < 'SET_ASIDE' AND version <= ${INBOX_VERSION} LIMIT 1)
  OR id IN (SELECT org_id FROM restatements WHERE finished_at IS NULL))`;

export async function orgsWithLedgerWork(tx: Transaction, group?: OrgGroup): Promise<number[]> {
  const orgs = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM orgs WHERE ${inGroup(sql`id`, group)} AND ${HAS_WORK} ORDER BY id`;
  return orgs.map(({ id }) => id);
}

export async function hasLedgerWork({ orgId, tx }: Tenant): Promise<boolean> {
  return (await tx.$executeRaw`SELECT FROM orgs WHERE id = ${orgId} AND ${HAS_WORK}`) > 0;
}

/** Batches that were set aside count too: the reports lack them. */
export async function countPendingWork({ orgId, tx }: Tenant): Promise<number> {
  const [pending] = await tx.$queryRaw<{ count: number }[]>`
    SELECT ((SELECT count(*) FROM inbox WHERE org_id = ${orgId})
      + (SELECT count(*) FROM restatements WHERE finished_at IS NULL AND org_id = ${orgId})
      + (SELECT count(*) FROM orgs WHERE id = ${orgId} AND ${AWAITS_RULES}))::int AS count`;
  return pending?.count ?? 0;
}
