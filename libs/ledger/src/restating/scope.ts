import { listLabels, loadMerges } from '@tokentab/orgs';
import { allOf, arrayOf, jsonRows, type Rows, sql, type Sql, type Tenant } from '@tokentab/platform';
import { modelMatcher, readModelName } from '@tokentab/pricing';
import { NOTES_MODEL } from '@tokentab/telemetry';

/**
 * Which requests to restate, by how they are stored now. A request must be in every list that is given. One whose
 * stored member or day is itself out of date may be missed, but then an earlier restatement has yet to reach it.
 */
export interface Scope {
  memberIds?: number[];
  keyIds?: number[];
  /** In any spelling, or ending in `*`. */
  models?: string[];
  /** Whole, or up to the first colon. */
  sources?: string[];
  vendors?: string[];
  accounts?: string[];
}

export const LISTS = ['memberIds', 'keyIds', 'models', 'sources', 'vendors', 'accounts'] as const;

export const scopeOf = ({ scope }: Rows.Restatement): Scope => scope as Scope;
export const takesAll = (scope: Scope): boolean => LISTS.every((list) => !scope[list]);

/** Up to this many members are looked up one by one. For more, reading everyone's rollups is no dearer. */
const FEW_MEMBERS = 50;

/** A scope as conditions over `r`. */
export interface Matching {
  requests: Sql;
  /** Over `session_days` or `profile_days`. It may take more: older rows there have no key, so one is looked for by its senders. */
  rollups: Sql;
  /** Whether the index by member serves. */
  fewMembers: boolean;
}

export async function matching(
  tenant: Tenant,
  { memberIds, keyIds, models, sources, vendors, accounts }: Scope,
): Promise<Matching> {
  const { orgId } = tenant;
  const ofMembers = (ids?: number[]): Sql | undefined =>
    ids && sql`r.member_id = ANY(${arrayOf('int', ids)})`;
  const ofProfiles = (condition: Sql): Sql =>
    sql`r.profile_id IN (SELECT id FROM profiles WHERE org_id = ${orgId} AND ${condition})`;
  const senders = keyIds && (await fewSendersUnder(tenant, keyIds));
  const common = [
    ofMembers(memberIds),
    models && (await ofModels(tenant, models)),
    sources && ofProfiles(isSourceAmong(sources)),
    vendors && ofProfiles(sql`vendor = ANY(${arrayOf('text', vendors)})`),
    accounts && ofProfiles(sql`account = ANY(${arrayOf('text', accounts)})`),
  ];
  return {
    requests: allOf([
      ...common,
      keyIds &&
        sql`r.identity_id IN (SELECT id FROM identities WHERE org_id = ${orgId} AND key_id = ANY(${arrayOf('int', keyIds)}))`,
    ]),
    rollups: allOf([...common, ofMembers(senders)]),
    fewMembers: senders !== undefined || (memberIds?.length ?? Infinity) <= FEW_MEMBERS,
  };
}

/** Over `profiles`. */
export const isSourceAmong = (sources: string[]): Sql =>
  sql`ARRAY[coalesce(source, ''), split_part(source, ':', 1)] && ${arrayOf('text', sources)}`;

/** Undefined where they are many. */
async function fewSendersUnder(tenant: Tenant, keyIds: number[]): Promise<number[] | undefined> {
  const senders = await jsonRows<{ id: number }>(
    tenant.tx,
    sql`
      SELECT DISTINCT member_id AS id FROM identities
      WHERE org_id = ${tenant.orgId} AND key_id = ANY(${arrayOf('int', keyIds)}) LIMIT ${FEW_MEMBERS + 1}`,
  );
  if (senders.length > FEW_MEMBERS) return undefined;
  const merges = await loadMerges(tenant);
  return senders.flatMap(({ id }) => merges.idsOf(id));
}

/** A model's price also bears on a name that is an alias of it, and on the forks whose notes it would have written. */
async function ofModels(tenant: Tenant, models: string[]): Promise<Sql> {
  const { orgId, tx } = tenant;
  const matchers = models.map(modelMatcher);
  const isMeant = (name: string): boolean => matchers.some((matches) => matches(readModelName(name).id));
  const sent = await jsonRows<{ model: string }>(
    tx,
    sql`SELECT DISTINCT model FROM profiles WHERE org_id = ${orgId}`,
  );
  const spellings = sent.map(({ model }) => model).filter(isMeant);
  const ids = (await listLabels(tenant, 'MODEL')).filter(({ name }) => isMeant(name)).map(({ id }) => id);
  return sql`(r.model_id = ANY(${arrayOf('int', ids)}) OR (r.fork AND ${isMeant(NOTES_MODEL)})
    OR r.profile_id IN (SELECT id FROM profiles WHERE org_id = ${orgId} AND model = ANY(${arrayOf('text', spellings)})))`;
}
