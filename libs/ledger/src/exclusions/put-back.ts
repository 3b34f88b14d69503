import { orgOf } from '@tokentab/orgs';
import {
  arrayOf,
  dayFromDate,
  namesOf,
  Refusal,
  selectFrom,
  sql,
  type Sql,
  type Tenant,
} from '@tokentab/platform';
import { decide } from '../decide';
import { loadFacts } from '../facts';
import { providePartitions } from '../partitions';
import { restateDays } from '../restating/stretches';
import { changeRequests } from '../rollups';
import { areOwnRules } from '../rules/version';
import { loadObserved } from '../stored-requests';
import { decidedColumns } from '../write/decided-columns';
import { OBSERVED_NAMES } from '../write/requests';

const REQUESTS_PER_STEP = 5000;

/** Counts excluded requests, as today's facts decide them, and returns how many. The caller holds the lock. */
export async function putBack(tenant: Tenant, which: Sql): Promise<number> {
  const { orgId, tx } = tenant;
  const { sealedBefore, rulesVersion } = await orgOf(tenant);
  const applied = await tx.ruleSet.findUnique({ where: { version: rulesVersion ?? 0 } });
  for (let count = 0; ;) {
    const requests = await loadObserved(
      tenant,
      sql`excluded_requests`,
      sql`${which} LIMIT ${REQUESTS_PER_STEP}`,
    );
    if (requests.length === 0) return count;
    if (sealedBefore && requests.some(({ atMs }) => atMs < sealedBefore.getTime()))
      throw new Refusal('CONFLICT', "Some of these requests are on a sealed day, which can't change.");

    const facts = await loadFacts(tenant, requests);
    const rows = requests.map((request) => ({ id: request.id, decided: decide(request, facts) }));
    const decided = await decidedColumns(tenant, rows);
    const columns = sql`id, org_id, at, ${OBSERVED_NAMES}`;
    const utcDays = [...new Set(requests.map(({ atMs }) => dayFromDate(new Date(atMs))))];
    await providePartitions(tx, utcDays);
    const ids = arrayOf(
      'bigint',
      rows.map(({ id }) => id),
    );
    await changeRequests(
      tenant,
      sql`
        taken AS (DELETE FROM excluded_requests WHERE org_id = ${orgId} AND id = ANY(${ids}) RETURNING ${columns}),
        stored AS (
          INSERT INTO requests (${columns}, ${namesOf(decided)})
          SELECT ${columns}, ${namesOf(decided)}
          FROM taken JOIN (${selectFrom(rows, { id: ['bigint', ({ id }) => id], ...decided })}) fresh USING (id)
          RETURNING *),
        delta AS (SELECT 1 AS sign, * FROM stored)`,
    );
    // This process is no worker, and in an upgrade the workers' rules have the last word.
    if (applied && !areOwnRules(applied)) {
      const days = [...new Set(rows.map((row) => row.decided.day))].map((day) => ({ from: day, to: day }));
      const memberIds = rows.map((row) => row.decided.memberId);
      await restateDays(tenant, 'Requests were put back during an upgrade.', days, () => ({ memberIds }));
    }
    count += requests.length;
  }
}
