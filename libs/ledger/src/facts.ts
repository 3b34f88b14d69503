import { type Identity, keyBillingDefaults, loadMerges, loadRoster, orgOf } from '@tokentab/orgs';
import { dayFinder, type Tenant } from '@tokentab/platform';
import { Contract, PriceBook } from '@tokentab/pricing';
import type { Facts } from './decide';
import { loadClassifier } from './sources/mappings';
import { listContractTerms } from './terms/contract-terms';

/**
 * Read afresh for each batch, under the ledger's lock, so that a restatement never misses a request.
 * Given the batch, it reads only its senders' part of the roster.
 */
export async function loadFacts(tenant: Tenant, batch?: { identity: Identity }[]): Promise<Facts> {
  const org = await orgOf(tenant);
  const dayAt = dayFinder(org.timeZone);
  const merges = await loadMerges(tenant);
  const terms = await listContractTerms(tenant);
  return {
    dayAt,
    merges,
    roster: await loadRoster(
      tenant,
      batch?.map(({ identity }) => identity.memberId),
      merges,
    ),
    categoryOf: await loadClassifier(tenant),
    keyDefaults: await keyBillingDefaults(tenant),
    orgDefault: org.defaultBillingMode,
    prices: new PriceBook(terms.length > 0 ? new Contract(terms, dayAt) : undefined),
  };
}
