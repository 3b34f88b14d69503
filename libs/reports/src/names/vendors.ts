import { checkedName, jsonRows, join, raw, sql, type Tenant, type Warning } from '@tokentab/platform';
import { vendorNamed, VENDORS } from '@tokentab/pricing';
import { nearNames } from './known-names';

const TABLES = ['profiles', 'roster_entries', 'contract_terms', 'vendor_accounts', 'charges'];
const MAX_WARNINGS = 5;

/** Those that Tokentab knows, and then those that this organisation's clients or admins have named. */
export async function knownVendors({ orgId, tx }: Tenant): Promise<string[]> {
  const selects = TABLES.map(
    (table) => sql`SELECT vendor FROM ${raw(table)} WHERE org_id = ${orgId} AND vendor <> ''`,
  );
  const named = await jsonRows<{ vendor: string }>(tx, sql`${join(selects, ' UNION ')} ORDER BY 1`);
  return [...new Set([...VENDORS, ...named.map(({ vendor }) => vendor)])];
}

/** Gives typed names of vendors the spelling that they already have. A new one is taken, with a warning. */
export async function spellVendors(
  tenant: Tenant,
  typed: string[],
): Promise<{ spell(typed: string): string; warnings: Warning[] }> {
  const known = typed.length > 0 ? await knownVendors(tenant) : [];
  const byKey = new Map(known.map((vendor) => [vendor.toLowerCase(), vendor]));
  const plain = (name: string): string => vendorNamed(checkedName(name, 'vendor'));
  const warnings: Warning[] = [];
  for (const name of [...new Set(typed)].map(plain)) {
    if (byKey.has(name.toLowerCase())) continue;
    byKey.set(name.toLowerCase(), name);
    if (warnings.length === MAX_WARNINGS) continue;
    const [near] = nearNames(name, known, 1);
    const message = `"${name}" is a new vendor, so none of the use that was measured is set against it.${near ? ` Did you mean ${near}?` : ''}`;
    warnings.push({ code: 'UNKNOWN_NAME', field: 'vendor', message });
  }
  return { spell: (name) => byKey.get(plain(name).toLowerCase()) as string, warnings };
}

/** Those that the organisation's telemetry has. */
export async function vendorsInUse({ orgId, tx }: Tenant): Promise<string[]> {
  const rows = await jsonRows<{ vendor: string }>(
    tx,
    sql`SELECT DISTINCT vendor FROM profiles WHERE org_id = ${orgId}`,
  );
  return rows.map(({ vendor }) => vendor);
}
