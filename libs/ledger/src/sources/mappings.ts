import { jsonRows, sql, type Tenant } from '@tokentab/platform';
import { type Category, categoryOf, type Profile, stemOf } from '@tokentab/telemetry';

export interface SourceMapping {
  source: string;
  category: Category;
}

export function listSourceMappings({ orgId, tx }: Tenant): Promise<SourceMapping[]> {
  return jsonRows(
    tx,
    sql`SELECT source, category FROM source_mappings WHERE org_id = ${orgId} ORDER BY source`,
  );
}

/** A mapping speaks only where Tokentab doesn't know the source. One for the whole source wins over its stem's. */
export async function loadClassifier(tenant: Tenant): Promise<(profile: Profile) => Category> {
  const mapped = new Map(
    (await listSourceMappings(tenant)).map(({ source, category }) => [source, category]),
  );
  const classify = (profile: Profile): Category => {
    const category = categoryOf(profile);
    if (category !== 'OTHER' || profile.source === undefined) return category;
    return mapped.get(profile.source) ?? mapped.get(stemOf(profile.source)) ?? category;
  };

  // Equal profiles of a batch are one object.
  const categories = new Map<Profile, Category>();
  return (profile) => {
    let category = categories.get(profile);
    if (!category) categories.set(profile, (category = classify(profile)));
    return category;
  };
}
