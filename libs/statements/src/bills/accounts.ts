import { lockLedger, noteChange } from '@tokentab/ledger';
import { ALWAYS } from '@tokentab/orgs';
import { checkedName, countOf, notFound, Refusal, type Rows, type Tenant } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import { CLAUDE_CODE_PRODUCT } from './lines';
import { productKey } from './read/report';

/** What a vendor sends one bill for. */
export type VendorAccount = Rows.VendorAccount;

export interface AccountChanges {
  name?: string;
  workspaces?: string[];
  products?: string[];
  /** Null takes the key away. */
  sealedKey?: string | null;
}

const DEFAULT_NAME = 'Default';
const MAX_ACCOUNTS = 100;
const MAX_LISTED = 100;

export function listAccounts({ orgId, tx }: Tenant): Promise<VendorAccount[]> {
  return tx.vendorAccount.findMany({ where: { orgId }, orderBy: [{ vendor: 'asc' }, { id: 'asc' }] });
}

export async function accountById({ orgId, tx }: Tenant, id: number): Promise<VendorAccount> {
  return (await tx.vendorAccount.findFirst({ where: { orgId, id } })) ?? notFound('account');
}

/** By its name or its id. A call that names none means the default one, which is Anthropic's, and is made when first needed. */
export async function accountMeant(tenant: Tenant, given?: string | number): Promise<VendorAccount> {
  if (typeof given === 'number') return accountById(tenant, given);
  await lockLedger(tenant);
  const accounts = await listAccounts(tenant);
  const typed = (given ?? DEFAULT_NAME).trim().toLowerCase();
  const meansDefault = typed === DEFAULT_NAME.toLowerCase();
  const found =
    accounts.find(({ name, isDefault }) => (meansDefault ? isDefault : name.toLowerCase() === typed)) ??
    accounts.find(({ id }) => String(id) === typed);
  if (found) return found;
  if (meansDefault)
    return tenant.tx.vendorAccount.create({
      data: { orgId: tenant.orgId, name: DEFAULT_NAME, vendor: ANTHROPIC, isDefault: true },
    });
  const names = accounts.map(({ name }) => `"${name}"`).join(', ');
  throw new Refusal(
    'BAD_USER_INPUT',
    `No account is named ${JSON.stringify(given?.slice(0, 60))}. ${names ? `The accounts are ${names}.` : 'Add it first, on the Bills page or with createVendorAccount.'}`,
    'account',
  );
}

export async function createAccount(
  tenant: Tenant,
  vendor: string,
  changes: AccountChanges & { name: string },
): Promise<VendorAccount> {
  await lockLedger(tenant);
  const others = await listAccounts(tenant);
  if (others.length >= MAX_ACCOUNTS)
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `An organisation can have ${countOf(MAX_ACCOUNTS, 'account')} at most.`,
    );
  const products = changes.products ?? (vendor === ANTHROPIC ? [CLAUDE_CODE_PRODUCT] : []);
  const data = checked({ ...changes, products }, { vendor, isDefault: false }, others);
  return tenant.tx.vendorAccount.create({
    data: { ...data, name: data.name as string, orgId: tenant.orgId, vendor },
  });
}

export async function updateAccount(
  tenant: Tenant,
  id: number,
  changes: AccountChanges,
): Promise<VendorAccount> {
  await lockLedger(tenant);
  const others = (await listAccounts(tenant)).filter((account) => account.id !== id);
  const data = checked(changes, await accountById(tenant, id), others);
  if (changes.workspaces ?? changes.products) await noteChange(tenant, 'BILL', [ALWAYS]);
  return tenant.tx.vendorAccount.update({ where: { id }, data });
}

/** Its bills go with it. */
export async function deleteAccount(tenant: Tenant, id: number): Promise<VendorAccount> {
  await lockLedger(tenant);
  await accountById(tenant, id);
  await noteChange(tenant, 'BILL', [ALWAYS]);
  return tenant.tx.vendorAccount.delete({ where: { id } });
}

function checked(
  { name, workspaces, products, sealedKey }: AccountChanges,
  { vendor, isDefault }: Pick<VendorAccount, 'vendor' | 'isDefault'>,
  others: VendorAccount[],
): Partial<VendorAccount> {
  const tidied = name === undefined ? undefined : checkedName(name);
  const taken = [...others.map((other) => other.name), ...(isDefault ? [] : [DEFAULT_NAME])];
  if (taken.some((other) => other.toLowerCase() === tidied?.toLowerCase()))
    throw new Refusal('CONFLICT', `The name "${tidied}" is taken by another account.`, 'name');
  if (sealedKey && vendor !== ANTHROPIC)
    throw new Refusal(
      'BAD_USER_INPUT',
      `Only Anthropic's bills can be pulled. Type those of ${vendor} in as totals.`,
      'apiKey',
    );
  const listed = (
    field: string,
    names: string[] | undefined,
    keyOf: (name: string) => string,
  ): string[] | undefined => {
    if (names && names.length > MAX_LISTED)
      throw new Refusal('LIMIT_EXCEEDED', `${field} can have ${MAX_LISTED} names at most.`, field);
    return names && [...new Set(names.map((each) => keyOf(checkedName(each, field))))];
  };
  return {
    name: tidied,
    workspaces: listed('workspaces', workspaces, (each) => each),
    products: listed('products', products, productKey),
    ...(sealedKey !== undefined && { sealedKey, pullError: null, pullDueAt: null, pullFrom: null }),
  };
}
