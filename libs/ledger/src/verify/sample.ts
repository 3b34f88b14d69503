import { type LabelKind, listLabels, NONE } from '@tokentab/orgs';
import { type Day, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { decide } from '../decide';
import { loadFacts } from '../facts';
import { loadObserved } from '../stored-requests';
import { decidedColumns, isDecidedOtherwise } from '../write/decided-columns';
import { isOnDay } from './expected';

/** Of each model, category and billing mode, so that a rare one is looked at too. */
const SAMPLED_OF_A_KIND = 25;
const MAX_SAMPLED = 2000;
const NO_SUCH_LABEL = -1;

/** Decides some of a day's requests afresh, and counts those that are stored otherwise. */
export async function checkSample(tenant: Tenant, day: Day): Promise<{ sampled: number; wrong: number }> {
  const { orgId, tx } = tenant;
  const requests = await loadObserved(
    tenant,
    sql`(SELECT *, row_number() OVER (PARTITION BY model_id, category, billing_mode ORDER BY random()) AS place
      FROM requests WHERE ${isOnDay(orgId, day)}) shuffled`,
    sql`place <= ${SAMPLED_OF_A_KIND} ORDER BY place LIMIT ${MAX_SAMPLED}`,
  );
  if (requests.length === 0) return { sampled: 0, wrong: 0 };
  const facts = await loadFacts(tenant, requests);
  const rows = requests.map((request) => ({ id: request.id, decided: decide(request, facts) }));
  const decided = await decidedColumns(tenant, rows, knownLabels);
  const wrong = await tx.$executeRaw`
    SELECT FROM (SELECT * FROM requests WHERE ${isOnDay(orgId, day)}) r
      JOIN (${selectFrom(rows, { id: ['bigint', ({ id }) => id], ...decided })}) fresh USING (id)
    WHERE ${isDecidedOtherwise(decided)}`;
  return { sampled: rows.length, wrong };
}

async function knownLabels(tenant: Tenant, kind: LabelKind): Promise<(name: string | undefined) => number> {
  const ids = new Map((await listLabels(tenant, kind)).map(({ id, name }) => [name.toLowerCase(), id]));
  return (name) => (name === undefined ? NONE : (ids.get(name.toLowerCase()) ?? NO_SUCH_LABEL));
}
