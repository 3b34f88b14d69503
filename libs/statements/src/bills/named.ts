import { asPeople, isEmail, NONE, provideMembers } from '@tokentab/orgs';
import { arrayOf, type Day, groupedBy, jsonRows, sql, type Tenant } from '@tokentab/platform';
import { type ReportLine, refuse } from './read/report';

/** Whom each line of a report is about. Someone new becomes a member only where their line `counts`. */
export async function membersNamed(
  tenant: Tenant,
  accountId: number,
  lines: ReportLine[],
  counts: (line: ReportLine) => boolean,
): Promise<(line: ReportLine) => number> {
  const { orgId, tx } = tenant;
  const emails = [...new Set(lines.flatMap(({ email }) => email ?? []))];
  const odd = emails.find((email) => !isEmail(email) || !email.isWellFormed());
  if (odd !== undefined) refuse(`${JSON.stringify(odd.slice(0, 60))} is not an email address.`);
  const accountIds = [...new Set(lines.flatMap(({ email, accountId: id }) => (email ? [] : (id ?? []))))];
  const found = await jsonRows<{ name: string; id: number }>(
    tx,
    sql`
      SELECT handle AS name, id FROM members WHERE org_id = ${orgId} AND kind = 'EMAIL' AND handle = ANY(${arrayOf('text', emails)})
      UNION ALL SELECT account_id, min(member_id) FROM identities
      WHERE org_id = ${orgId} AND account_id = ANY(${arrayOf('text', accountIds)}) GROUP BY account_id`,
  );
  const ids = new Map<string | undefined, number | undefined>(found.map(({ name, id }) => [name, id]));

  // A day is pulled again for weeks, and must not bring back the address of someone who was erased meanwhile.
  const erased = await erasedByDay(tenant, accountId);
  const isStranger = (line: ReportLine): boolean => line.email !== undefined && !ids.has(line.email);
  const suspect = new Set(
    lines.filter((line) => isStranger(line) && erased.has(line.utcDay)).map(({ email }) => email),
  );
  const fresh = [
    ...new Set(
      lines.flatMap((line) =>
        isStranger(line) && !suspect.has(line.email) && counts(line) ? (line.email as string) : [],
      ),
    ),
  ];
  const made = await provideMembers(
    tenant,
    fresh.map((handle) => ({ kind: 'EMAIL', handle })),
  );
  fresh.forEach((email, index) => ids.set(email, made[index]));
  const erasedIds = new Set([...erased.values()].flat().map(({ memberId }) => memberId));
  if (suspect.size === 1 && erasedIds.size === 1) ids.set([...suspect][0], [...erasedIds][0]);
  return ({ email, accountId: id }) => ids.get(email ?? id) ?? NONE;
}

async function erasedByDay(tenant: Tenant, accountId: number): Promise<Map<Day, { memberId: number }[]>> {
  const lines = await jsonRows<{ day: Day; memberId: number }>(
    tenant.tx,
    sql`
      SELECT DISTINCT utc_day AS day, member_id AS "memberId" FROM invoice_lines
      WHERE org_id = ${tenant.orgId} AND account_id = ${accountId}
        AND member_id IN (SELECT id FROM members WHERE org_id = ${tenant.orgId} AND erased)`,
  );
  return groupedBy(await asPeople(tenant, lines), ({ day }) => day);
}
