import { jsonRows, notFound, Refusal, sql, type Tenant } from '@tokentab/platform';
import { categoryOf } from '@tokentab/telemetry';
import { lockLedger } from '../lock';
import { restateIfAny } from '../restating/request';
import { isSourceAmong } from '../restating/scope';
import type { SourceMapping } from './mappings';

/** Gives an unknown source a category, with its history. */
export async function mapSource(tenant: Tenant, { source, category }: SourceMapping): Promise<SourceMapping> {
  const { orgId, tx } = tenant;
  if (category === 'OTHER' || category === 'UNATTRIBUTED') {
    throw new Refusal(
      'BAD_USER_INPUT',
      `A source can't be mapped to ${category}. To undo a mapping, use unmapSource.`,
      'category',
    );
  }
  await lockLedger(tenant);
  await checkUnknown(tenant, source);
  const mapping = await tx.sourceMapping.upsert({
    where: { orgId_source: { orgId, source } },
    create: { orgId, source, category },
    update: { category },
  });
  await restateIfAny(tenant, `The source ${source} was mapped to ${category}.`, { sources: [source] });
  return mapping;
}

export async function unmapSource(tenant: Tenant, source: string): Promise<void> {
  await lockLedger(tenant);
  const { count } = await tenant.tx.sourceMapping.deleteMany({ where: { orgId: tenant.orgId, source } });
  if (count === 0) notFound('source mapping');
  await restateIfAny(tenant, `The source ${source} is no longer mapped.`, { sources: [source] });
}

/** A mapping that would change nothing is most likely a slip. */
async function checkUnknown(tenant: Tenant, source: string): Promise<void> {
  const seen = await jsonRows<{ codingAgent: string; source: string }>(
    tenant.tx,
    sql`SELECT DISTINCT coding_agent AS "codingAgent", source FROM profiles
      WHERE org_id = ${tenant.orgId} AND ${isSourceAmong([source])}`,
  );
  const categories = seen.map(categoryOf);
  if (categories.length === 0) {
    throw new Refusal(
      'NOT_FOUND',
      `No request has come with the source "${source}". Letter case counts.`,
      'source',
    );
  }
  if (!categories.includes('OTHER')) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `"${source}" is known to be ${categories[0]}. Only an unknown source can be mapped.`,
      'source',
    );
  }
}
