import { type Identity, keyBillingDefaults, loadMerges, loadRoster, type Org } from '@tokentab/orgs';
import { dayFinder, jsonRows, memoized, notFound, sql, type Tenant } from '@tokentab/platform';
import { Contract, PriceBook, vendorOf } from '@tokentab/pricing';
import type { Facts } from './decide';
import { loadClassifier } from './sources/mappings';
import { loadBillingModes } from './terms/billing-settings';
import { listContractTerms } from './terms/contract-terms';

/**
 * Read afresh for each batch, under the ledger's lock, so that a restatement never misses a request.
 * It reads only the senders' part of the roster.
 */
export async function loadFacts(
  tenant: Tenant,
  batch: { identity: Identity }[],
): Promise<Facts & Pick<Org, 'tagNames'>> {
  const [[org], merges, terms, categoryOf, keyDefaults, billingModes] = await Promise.all([
    jsonRows<Pick<Org, 'timeZone' | 'defaultBillingMode' | 'tagNames'>>(
      tenant.tx,
      sql`SELECT time_zone AS "timeZone", default_billing_mode AS "defaultBillingMode", tag_names AS "tagNames" FROM orgs
        WHERE id = ${tenant.orgId} AND deleted_at IS NULL`,
    ),
    loadMerges(tenant),
    listContractTerms(tenant),
    loadClassifier(tenant),
    keyBillingDefaults(tenant),
    loadBillingModes(tenant),
  ]);
  const { timeZone, defaultBillingMode, tagNames } = org ?? notFound('organisation');
  const dayAt = dayFinder(timeZone);
  return {
    tagNames,
    dayAt,
    merges,
    roster: await loadRoster(
      tenant,
      batch.map(({ identity }) => identity.memberId),
      merges,
    ),
    categoryOf,
    keyDefaults,
    orgDefault: defaultBillingMode,
    billingModes,
    vendorOf: memoized(vendorOf),
    pricesAt: memoized(
      (vendor: string) => new PriceBook(terms.length > 0 ? new Contract(terms, dayAt, vendor) : undefined),
    ),
  };
}
