import { orgOf } from '@tokentab/orgs';
import { arrayOf, dayFinder, jsonRows, someOrg, sql, type Tenant } from '@tokentab/platform';
import { Contract, listPriceAt } from '@tokentab/pricing';
import { categoryOf, CLAUDE_CODE, stemOf } from '@tokentab/telemetry';
import { listContractTerms } from '../terms/contract-terms';
import type { Name } from './register';

/** Any other suffix is the user's own text, of which there is no end. */
const isClients = (source: string): boolean =>
  stemOf(source) === source || source.startsWith('agent:builtin:');

/** Tells the names that no limit turns away: a model with a price, a source that we know, and someone on the roster. */
export async function vouchedFor(tenant: Tenant, names: Name[], now: Date): Promise<(name: Name) => boolean> {
  const emails = names.flatMap(({ kind, text }) => (kind === 'MEMBER' ? text.toLowerCase() : []));
  const [terms, members] = await Promise.all([
    listContractTerms(tenant),
    jsonRows<{ email: string }>(
      tenant.tx,
      sql`
        SELECT email FROM unnest(${arrayOf('text', emails)}) email
        WHERE (SELECT true FROM members WHERE org_id = ${someOrg(tenant)} AND kind = 'EMAIL' AND handle = email)`,
    ),
  ]);
  const listed = new Set(members.map(({ email }) => email));
  const contract = new Contract(terms, dayFinder((await orgOf(tenant)).timeZone));
  return ({ kind, text }) => {
    if (kind === 'MEMBER') return listed.has(text.toLowerCase());
    if (kind === 'SOURCE')
      return isClients(text) && categoryOf({ codingAgent: CLAUDE_CODE, source: text }) !== 'OTHER';
    const { model, ownRates } = contract.agreedFor(text, now.getTime());
    return (ownRates ?? listPriceAt(model.id, now.getTime())) !== undefined;
  };
}
