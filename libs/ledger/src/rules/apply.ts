import { ALWAYS } from '@tokentab/orgs';
import { groupedBy, sql, type Tenant } from '@tokentab/platform';
import { PRICE_LIST, priceChanges } from '@tokentab/pricing';
import { noteChange } from '../changes';
import { takeLedgerIfFree } from '../lock';
import { ALL_TIME, requestRestatement, restateIfAny } from '../restating/request';
import { rereadNames } from './readings';
import { priceListOf, RULES } from './version';

/** A newer worker has started, and this one must not write over its work. */
export class OutdatedRules extends Error {}

export const NEWEST_RULES = sql`(SELECT max(version) FROM rule_sets)`;

/**
 * Takes the ledger's lock for a worker. Under it, the rules can't be older than those of anything that is stored,
 * and where they are newer, history is set to follow.
 */
export async function enterLedger(tenant: Tenant, version: number): Promise<{ restating: boolean }> {
  const { orgId, tx } = tenant;
  await takeLedgerIfFree(tenant);
  const [state] = await tx.$queryRaw<{ applied: number | null; newest: number; restating: boolean }[]>`
    SELECT rules_version AS applied, ${NEWEST_RULES} AS newest,
      EXISTS (SELECT FROM restatements WHERE finished_at IS NULL AND org_id = ${orgId}) AS restating
    FROM orgs WHERE id = ${orgId} AND deleted_at IS NULL`;
  if (!state) return { restating: false };
  if (state.newest > version) throw new OutdatedRules();
  if (state.applied === version) return state;
  await tx.org.update({ where: { id: orgId }, data: { rulesVersion: version } });
  if (state.applied === null) return state;
  await restateWhatChanged(tenant, state.applied);
  return { restating: true };
}

async function restateWhatChanged(tenant: Tenant, version: number): Promise<void> {
  const older = await tenant.tx.ruleSet.findUniqueOrThrow({ where: { version } });
  const { sources, models } = await rereadNames(tenant);
  await noteChange(tenant, 'RELEASE', [ALWAYS]);
  // Rules from a later release may differ in ways that this one can't know.
  if (older.release < RULES.restatesAllBelow || older.release > RULES.version)
    return void (await requestRestatement(tenant, "This release's rules differ."));

  await restateIfAny(tenant, "This release's categories differ.", { sources });
  await restateIfAny(tenant, 'This release reads the names of models differently.', { models });
  const changes = priceChanges(priceListOf(older), PRICE_LIST);
  for (const alike of groupedBy(changes, ({ sinceMs, beforeMs }) => `${sinceMs} ${beforeMs}`).values()) {
    const { sinceMs, beforeMs } = alike[0] as (typeof alike)[number];
    const moments = {
      since: new Date(Math.max(sinceMs, ALL_TIME.since.getTime())),
      before: new Date(Math.min(beforeMs, ALL_TIME.before.getTime())),
    };
    const scope = { models: alike.map(({ modelId }) => modelId) };
    await restateIfAny(tenant, "This release's price list differs.", scope, moments);
  }
}
