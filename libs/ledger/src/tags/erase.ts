import { TAG_DIMENSIONS } from '@tokentab/dimensions';
import { idsOfPerson, loadCensus, mentionOf, namesOfPerson, sureMentionOf } from '@tokentab/orgs';
import { arrayOf, jsonRows, raw, sql, type Tenant } from '@tokentab/platform';
import { tagSetValues } from './tag-sets';

export const ERASED_VALUE = '(erased)';

export interface TagValuesAbout {
  /** What an erasure takes out, under whichever member it came. */
  going: string[];
  /** What only seems to name them, and other people send too. */
  staying: string[];
  /** For a value that is not stored yet. */
  namesThem(value: string): boolean;
}

/**
 * Nothing says which tag names a person. So a value goes where it spells out their name or address, where it seems to
 * and no other person sent it, and where they alone sent it, as they would their staff number.
 */
export async function tagValuesAbout(tenant: Tenant, memberId: number): Promise<TagValuesAbout> {
  const namesThem = sureMentionOf(await namesOfPerson(tenant, memberId, { withDomains: true }));
  const mentions = mentionOf(await namesOfPerson(tenant, memberId));
  const own = new Set(await idsOfPerson(tenant, memberId));
  const census = await loadCensus(tenant);
  const found: TagValuesAbout = { going: [], staying: [], namesThem };
  for (const [value, senders] of await sendersByValue(tenant)) {
    const others = [...senders].filter((id) => !own.has(id));
    const isShared = others.some((id) => census.isPerson(id));
    const isTheirsAlone = others.length < senders.size && others.every((id) => census.anonymous.has(id));
    if (namesThem(value) || isTheirsAlone || (mentions(value) && !isShared)) found.going.push(value);
    else if (mentions(value)) found.staying.push(value);
  }
  return found;
}

/** The fingerprint is a hash of the values. */
export async function eraseTagValues({ orgId, tx }: Tenant, values: string[]): Promise<void> {
  for (const { field } of TAG_DIMENSIONS) {
    await tx.$executeRaw`
      UPDATE tag_sets SET ${raw(field)} = ${ERASED_VALUE}, fingerprint = gen_random_uuid()
      WHERE org_id = ${orgId} AND ${raw(field)} = ANY(${arrayOf('text', values)})`;
  }
}

async function sendersByValue(tenant: Tenant): Promise<Map<string, Set<number>>> {
  const { orgId, tx } = tenant;
  const sets = await tagSetValues(tenant);
  const senders = new Map([...sets.values()].flat().map((value) => [value, new Set<number>()]));
  senders.delete(null);
  senders.delete(ERASED_VALUE);
  if (senders.size === 0) return new Map();
  const uses = await jsonRows<{ id: number; memberId: number }>(
    tx,
    sql`
      SELECT tag_set_id AS id, member_id AS "memberId" FROM session_days WHERE org_id = ${orgId} AND tag_set_id <> 0
      UNION
      SELECT tag_set_id, (SELECT member_id FROM identities WHERE id = identity_id) FROM excluded_requests
      WHERE org_id = ${orgId} AND tag_set_id <> 0`,
  );
  for (const { id, memberId } of uses)
    for (const value of sets.get(id) ?? []) senders.get(value)?.add(memberId);
  return senders as Map<string, Set<number>>;
}
