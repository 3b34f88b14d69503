import {
  checkedName,
  checkedTimeZone,
  enterOrg,
  lockFor,
  notFound,
  Refusal,
  remembered,
  type Rows,
  type Tenant,
  type Transaction,
} from '@tokentab/platform';
import { checkedDomains } from './email-domains';
import { createKey } from './keys';

export type Org = Rows.Org;
export type BillingMode = Rows.BillingMode;
export type OrgSettings = Pick<Org, 'name' | 'timeZone' | 'defaultBillingMode'>;

export interface NewOrg {
  org: Org;
  adminKeyId: number;
  adminKey: string;
  ingestKey: string;
}

export async function createOrg(tx: Transaction, settings: OrgSettings): Promise<NewOrg> {
  const org = await tx.org.create({
    data: {
      name: checkedName(settings.name),
      timeZone: checkedTimeZone(settings.timeZone),
      defaultBillingMode: settings.defaultBillingMode,
    },
  });
  const tenant = await enterOrg(tx, org.id);
  const admin = await createKey(tenant, { name: 'First admin key', role: 'ADMIN' });
  const ingest = await createKey(tenant, { name: 'First ingest key', role: 'INGEST' });
  return { org, adminKeyId: admin.id, adminKey: admin.secret, ingestKey: ingest.secret };
}

/** Undefined on every start but the first, however many processes start together. */
export async function createFirstOrg(tx: Transaction, timeZone: string): Promise<NewOrg | undefined> {
  await lockFor({ orgId: 0, tx }, 'first organisation');
  if (await tx.org.findFirst({ where: { deletedAt: null, demoMadeOn: null } })) return undefined;
  return createOrg(tx, { name: 'My organisation', timeZone, defaultBillingMode: 'UNKNOWN' });
}

export function orgOf(tenant: Tenant): Promise<Org> {
  const where = { id: tenant.orgId, deletedAt: null };
  return remembered(
    tenant,
    'org',
    async () => (await tenant.tx.org.findUnique({ where })) ?? notFound('organisation'),
  );
}

/** `affectsHistory` says that the caller must restate it, in the same transaction. */
export async function updateOrg(
  tenant: Tenant,
  {
    name,
    timeZone,
    defaultBillingMode,
    emailDomains,
    fiscalYearStart,
  }: Partial<OrgSettings & Pick<Org, 'emailDomains' | 'fiscalYearStart'>>,
): Promise<{ org: Org; affectsHistory: boolean }> {
  if (fiscalYearStart !== undefined && (fiscalYearStart < 1 || fiscalYearStart > 12))
    throw new Refusal(
      'BAD_USER_INPUT',
      "The fiscal year's first month must be from 1 to 12.",
      'fiscalYearStart',
    );
  await lockFor(tenant, 'settings');
  const before = await orgOf(tenant);
  const org = await tenant.tx.org.update({
    where: { id: tenant.orgId },
    data: {
      name: name === undefined ? undefined : checkedName(name),
      timeZone: timeZone === undefined ? undefined : checkedTimeZone(timeZone),
      defaultBillingMode,
      fiscalYearStart,
      emailDomains: emailDomains && checkedDomains(emailDomains),
    },
  });
  const affectsHistory =
    org.timeZone !== before.timeZone || org.defaultBillingMode !== before.defaultBillingMode;
  return { org, affectsHistory };
}
