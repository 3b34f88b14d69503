import { arrayOf, sql, type Tenant } from '@tokentab/platform';
import type { Price, PriceBook } from '@tokentab/pricing';
import { decide } from './decide';
import { loadFacts } from './facts';
import { loadObserved } from './stored-requests';

/** How today's facts price these stored requests, by id. The ledger keeps a request's cost, but not its rates. */
export async function currentPrices(
  tenant: Tenant,
  requests: { id: number; at: Date }[],
): Promise<Map<number, Price>> {
  if (requests.length === 0) return new Map();
  const moments = arrayOf(
    'timestamptz',
    requests.map(({ at }) => at.toISOString()),
  );
  const ids = arrayOf(
    'bigint',
    requests.map(({ id }) => id),
  );
  // As a subquery the ids stay out of the index scan, which would try each of them at each moment.
  const stored = await loadObserved(
    tenant,
    sql`requests`,
    sql`at = ANY(${moments}) AND id IN (SELECT unnest(${ids}))`,
  );
  const facts = await loadFacts(tenant, stored);
  return new Map(stored.map((request) => [request.id, decide(request, facts).price]));
}

/** By vendor, with the organisation's contract. */
export async function loadPriceBooks(tenant: Tenant): Promise<(vendor: string) => PriceBook> {
  return (await loadFacts(tenant, [])).pricesAt;
}
