import { jsonRows, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { readModelName, vendorOf } from '@tokentab/pricing';
import { categoryOf, countsInShares, type Profile } from '@tokentab/telemetry';

// A release doesn't have the code of the one before, so each profile keeps what the rules made of its names.

export const sourceReading = (profile: Profile): string =>
  categoryOf(profile) + (countsInShares(profile) ? '' : ' outside shares');

export function modelReading({ model }: Profile): string {
  const { id, regional, govCloud } = readModelName(model);
  return id.toLowerCase() + (govCloud ? ' GovCloud' : regional ? ' regional' : '');
}

type Read = Profile & { sourceReading: string | null; modelReading: string | null; vendor: string };

/** Reads every name anew, and returns those that now mean something else. A missing source is ''. */
export async function rereadNames({ orgId, tx }: Tenant): Promise<{ sources: string[]; models: string[] }> {
  const names = await jsonRows<{ ids: number[]; read: Read }>(
    tx,
    sql`
      SELECT array_agg(id) AS ids, json_strip_nulls(json_build_object('codingAgent', coding_agent, 'source', source,
        'model', model, 'provider', provider, 'vendor', vendor,
        'sourceReading', source_reading, 'modelReading', model_reading)) AS read
      FROM profiles WHERE org_id = ${orgId} 
      GROUP BY coding_agent, source, model, provider, vendor, source_reading, model_reading`,
  );
  const sources = names.filter(({ read }) => read.sourceReading !== sourceReading(read));
  const models = names.filter(
    ({ read }) => read.modelReading !== modelReading(read) || read.vendor !== vendorOf(read),
  );
  const changed = [...new Set([...sources, ...models])].flatMap(({ ids, read }) =>
    ids.map((id) => ({ id, read })),
  );
  await tx.$executeRaw`
    UPDATE profiles p SET source_reading = fresh.source_reading, model_reading = fresh.model_reading, vendor = fresh.vendor
    FROM (${selectFrom(changed, {
      id: ['int', ({ id }) => id],
      source_reading: ['text', ({ read }) => sourceReading(read)],
      model_reading: ['text', ({ read }) => modelReading(read)],
      vendor: ['text', ({ read }) => vendorOf(read)],
    })}) fresh WHERE p.org_id = ${orgId} AND p.id = fresh.id`;
  return {
    sources: [...new Set(sources.map(({ read }) => read.source ?? ''))],
    models: [...new Set(models.map(({ read }) => read.model))],
  };
}
