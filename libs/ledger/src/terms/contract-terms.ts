import { jsonRows, sql, type Tenant } from '@tokentab/platform';
import type { ContractTerm } from '@tokentab/pricing';

export type StoredTerm = ContractTerm & { id: number };

export function listContractTerms({ orgId, tx }: Tenant): Promise<StoredTerm[]> {
  return jsonRows(
    tx,
    sql`
      SELECT id, kind, subject, nullif(vendor, '') AS vendor, first_day AS "from", last_day AS "to", value FROM contract_terms
      WHERE org_id = ${orgId} ORDER BY kind, subject, contract_terms.vendor, first_day, last_day`,
  );
}
