import { provideLabels } from '@tokentab/orgs';
import { type Columns, raw, type Sql, type Tenant } from '@tokentab/platform';
import type { Decided } from '../decide';

/** How decisions are stored in `requests`. Names that are new get their ids here, unless `labelIds` only looks them up. */
export async function decidedColumns(
  tenant: Tenant,
  rows: { decided: Decided }[],
  labelIds = provideLabels,
): Promise<Columns<{ decided: Decided }>> {
  const teamId = await labelIds(
    tenant,
    'TEAM',
    rows.map(({ decided }) => decided.team),
  );
  const costCenterId = await labelIds(
    tenant,
    'COST_CENTER',
    rows.map(({ decided }) => decided.costCenter),
  );
  const modelId = await labelIds(
    tenant,
    'MODEL',
    rows.map(({ decided }) => decided.price.modelId),
  );
  return {
    day: ['date', ({ decided }) => decided.day],
    member_id: ['int', ({ decided }) => decided.memberId],
    key_id: ['int', ({ decided }) => decided.keyId],
    team_id: ['int', ({ decided }) => teamId(decided.team)],
    cost_center_id: ['int', ({ decided }) => costCenterId(decided.costCenter)],
    model_id: ['int', ({ decided }) => modelId(decided.price.modelId)],
    category: ['"Category"', ({ decided }) => decided.category],
    in_shares: ['bool', ({ decided }) => decided.inShares],
    billing_mode: ['"BillingMode"', ({ decided }) => decided.billing.mode],
    billing_rule: ['"BillingRule"', ({ decided }) => decided.billing.rule],
    cost_nanos: ['bigint', ({ decided }) => decided.price.costNanos],
    priced: ['bool', ({ decided }) => decided.price.rates !== null],
    cache_write_1h_tokens: ['int', ({ decided }) => decided.price.tokens.cacheWrite1h],
    fork: ['bool', ({ decided }) => decided.fork],
    missed: ['bool', ({ decided }) => decided.missed],
    miss_premium_nanos: ['bigint', ({ decided }) => decided.missPremiumNanos],
    notes_saving_nanos: ['bigint', ({ decided }) => decided.notesSavingNanos],
    long_premium_nanos: ['bigint', ({ decided }) => decided.longPremiumNanos],
    fast_saving_nanos: ['bigint', ({ decided }) => decided.fastSavingNanos],
  };
}

/** Whether the stored request `r` differs from its row of `fresh`. */
export function isDecidedOtherwise(columns: Columns<{ decided: Decided }>): Sql {
  const of = (table: string): string[] => Object.keys(columns).map((name) => `${table}.${name}`);
  return raw(`(${of('r')}) IS DISTINCT FROM (${of('fresh')})`);
}
