import { columnOf } from '@tokentab/dimensions';
import { arrayOf, fingerprint, internRows, jsonRows, raw, sql, type Tenant } from '@tokentab/platform';
import { vendorOf } from '@tokentab/pricing';
import type { Profile } from '@tokentab/telemetry';
import { PROFILE_FIELDS } from '../inbox/pieces';
import { modelReading, sourceReading } from '../rules/readings';
import { provideNames } from './names';

const FIELDS = PROFILE_FIELDS.map((field) => [field, columnOf(field)] as const);

export function provideProfiles(
  tenant: Tenant,
  profiles: Profile[],
): Promise<(profile: Profile) => { id: number; sourceId: number }> {
  return internRows(tenant, profiles, {
    table: 'profiles',
    textOf: (profile) => JSON.stringify(profile),
    key: ['fingerprint', 'uuid', fingerprint],
    select: sql`id, source_id AS "sourceId"`,
    async columnsFor(unknown) {
      const sourceIdOf = await provideNames(
        tenant,
        'sources',
        'source',
        unknown.map(({ source }) => source),
      );
      return {
        source_id: ['int', ({ source }) => sourceIdOf(source)],
        source_reading: ['text', sourceReading],
        model_reading: ['text', modelReading],
        vendor: ['text', vendorOf],
        ...Object.fromEntries(
          FIELDS.map(([field, column]) => [column, ['text', (profile: Profile) => profile[field]] as const]),
        ),
      };
    },
  });
}

export async function profilesById({ orgId, tx }: Tenant, ids: number[]): Promise<Map<number, Profile>> {
  const fields = raw(FIELDS.map(([field, column]) => `'${field}', ${column}`).join(', '));
  const rows = await jsonRows<{ id: number; profile: Profile }>(
    tx,
    sql`
      SELECT id, json_strip_nulls(json_build_object(${fields})) AS profile
      FROM profiles WHERE org_id = ${orgId} AND id = ANY(${arrayOf('int', [...new Set(ids)])})`,
  );
  return new Map(rows.map(({ id, profile }) => [id, profile]));
}
