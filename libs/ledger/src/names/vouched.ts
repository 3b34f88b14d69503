import { arrayOf, jsonRows, sql, type Tenant } from '@tokentab/platform';
import { listPriceAt, readModelName } from '@tokentab/pricing';
import { categoryOf, CLAUDE_CODE, stemOf } from '@tokentab/telemetry';
import { listContractTerms } from '../terms/contract-terms';
import type { Name } from './register';

/** Tells the names that no limit turns away: a model with a price, a source that we know, and someone on the roster. */
export async function vouchedFor(tenant: Tenant, names: Name[], now: Date): Promise<(name: Name) => boolean> {
  const emails = names.flatMap(({ kind, text }) => (kind === 'MEMBER' ? text.toLowerCase() : []));
  const [terms, members] = await Promise.all([
    listContractTerms(tenant),
    jsonRows<{ email: string }>(
      tenant.tx,
      sql`
        SELECT email FROM unnest(${arrayOf('text', emails)}) email
        WHERE (SELECT true FROM members WHERE org_id = ${tenant.orgId} AND kind = 'EMAIL' AND handle = email)`,
    ),
  ]);
  const listed = new Set(members.map(({ email }) => email));
  const agreed = new Set(terms.map(({ subject }) => subject.toLowerCase()));
  return ({ kind, text }) => {
    if (kind === 'MEMBER') return listed.has(text.toLowerCase());
    if (kind === 'SOURCE')
      return stemOf(text) === text && categoryOf({ codingAgent: CLAUDE_CODE, source: text }) !== 'OTHER';
    const { id } = readModelName(text);
    return (
      listPriceAt(id, now.getTime()) !== undefined ||
      [id, text].some((each) => agreed.has(each.toLowerCase()))
    );
  };
}
