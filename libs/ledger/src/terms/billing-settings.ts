import { jsonRows, type Rows, sql, type Tenant } from '@tokentab/platform';
import { lockLedger } from '../lock';
import { followSetting } from '../restating/request';

/** An admin's word on how requests are paid where they don't show it: a vendor's default, or a doubt that is settled. */
export interface BillingSetting {
  scope: Rows.BillingScope;
  /** A vendor, a key's id or an account. */
  subject: string;
  mode: Rows.BillingMode;
}

export type BillingModes = Record<Rows.BillingScope, Map<string | undefined, Rows.BillingMode>>;

export function listBillingSettings({ orgId, tx }: Tenant): Promise<BillingSetting[]> {
  return jsonRows(
    tx,
    sql`SELECT scope, subject, mode FROM billing_settings WHERE org_id = ${orgId} ORDER BY 1, 2`,
  );
}

export async function loadBillingModes(tenant: Tenant): Promise<BillingModes> {
  const modes: BillingModes = { VENDOR: new Map(), KEY: new Map(), ACCOUNT: new Map() };
  for (const { scope, subject, mode } of await listBillingSettings(tenant)) modes[scope].set(subject, mode);
  return modes;
}

/** UNKNOWN takes the setting away. */
export async function setBilling(tenant: Tenant, { scope, subject, mode }: BillingSetting): Promise<void> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  if (mode === ((await loadBillingModes(tenant))[scope].get(subject) ?? 'UNKNOWN')) return;
  await tx.billingSetting.deleteMany({ where: { orgId, scope, subject } });
  if (mode !== 'UNKNOWN') await tx.billingSetting.create({ data: { orgId, scope, subject, mode } });
  const scopes = {
    VENDOR: { vendors: [subject] },
    KEY: { keyIds: [Number(subject)] },
    ACCOUNT: { accounts: [subject] },
  };
  await followSetting(tenant, 'An admin said how some use is paid.', scopes[scope]);
}
