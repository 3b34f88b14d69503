import { randomUUID } from 'node:crypto';
import { eraseIdentity, type Erasure, orgOf } from '@tokentab/orgs';
import { arrayOf, type Rows, type Tenant } from '@tokentab/platform';
import type { Sender, UsageRecord } from '@tokentab/telemetry';
import { encodeRecords, INBOX_VERSION, recordDecoder } from '../inbox/format';
import { lockLedger } from '../lock';
import { ERASED_VALUE, eraseTagValues, tagValuesAbout } from '../tags/erase';
import { tagsOf } from '../tags/tags';
import { dropDuplicates } from '../write/duplicates';
import { writeFresh } from '../write/write-records';

/** Erases who a member is, also from batches that are waiting or set aside, and returns the id that stays. */
export async function eraseMember(tenant: Tenant, memberId: number, now: Date): Promise<number> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const { going, namesThem } = await tagValuesAbout(tenant, memberId);
  const erasure = await eraseIdentity(tenant, memberId, now);
  await eraseTagValues(tenant, going);
  const gone = new Set(going);
  const goes = (value: string): boolean => gone.has(value) || namesThem(value);
  // A tag may spell a name in any way, and Postgres in the C locale lowers only ASCII.
  const readsAll =
    tagsOf(await orgOf(tenant)).length > 0 || erasure.names.some((name) => /[^ -~]/.test(name));
  const batches = await tx.$queryRaw<{ id: bigint }[]>`
    SELECT id FROM inbox WHERE org_id = ${orgId} AND (${readsAll} OR key_id = ANY(${arrayOf('int', erasure.keyIds)})
      OR EXISTS (SELECT FROM unnest(${arrayOf('text', erasure.names)}) name WHERE strpos(lower(records), name) > 0))`;
  for (const { id } of batches) {
    const batch = await tx.inboxBatch.findUniqueOrThrow({ where: { id } });
    await tx.inboxBatch.update({
      where: { id },
      data: await withoutPerson(tenant, batch, erasure, goes, now),
    });
  }
  return erasure.memberId;
}

async function withoutPerson(
  tenant: Tenant,
  batch: Rows.InboxBatch,
  erasure: Erasure,
  tagValueGoes: (value: string) => boolean,
  now: Date,
): Promise<Partial<Rows.InboxBatch>> {
  const records = readable(batch);
  if (!records) return { records: struckOut(batch.records, erasure.names) };

  const { keyId, uploadId } = batch;
  const placeholders = new Map<UsageRecord, Sender>();
  for (const record of records) {
    const sender = record.type !== 'agentRun' && erasure.placeholderFor({ keyId, sender: record.sender });
    if (sender) placeholders.set(record, sender);
    if (record.type !== 'request' || !record.tags) continue;
    // Nothing tells yet whether others send the values in their own records too.
    const kept = (value: string): string => (sender || tagValueGoes(value) ? ERASED_VALUE : value);
    record.tags = Object.fromEntries(Object.entries(record.tags).map(([name, value]) => [name, kept(value)]));
  }
  // Their records are marked as counted at once. Otherwise a copy that still names them could overtake this batch.
  const theirs = [...placeholders.keys()].map((record) => ({ record, keyId, uploadId }));
  const fresh = (await dropDuplicates(tenant, theirs)).map((arrival) => ({
    ...arrival,
    record: { ...arrival.record, sender: placeholders.get(arrival.record) as Sender },
  }));
  // A request waits on under a new id, since it may be why the batch was set aside. The rest have no id to change.
  const requests = fresh.flatMap(({ record }) =>
    record.type === 'request' ? { ...record, requestId: randomUUID() } : [],
  );
  await writeFresh(
    tenant,
    fresh.filter(({ record }) => record.type !== 'request'),
    now,
  );

  const kept = [...records.filter((record) => !placeholders.has(record)), ...requests];
  return { records: encodeRecords(kept), recordCount: kept.length, version: INBOX_VERSION };
}

/** A batch may be damaged, or from a newer release. */
function readable({ version, records }: Rows.InboxBatch): UsageRecord[] | undefined {
  try {
    return recordDecoder()(version, records);
  } catch {
    return undefined;
  }
}

/** Whole fields alone, so that an id such as 42 damages no figure. */
function struckOut(text: string, names: string[]): string {
  const patterns = names.map(
    (name) => `(?<![^\\0-\\x1f"])${name.replace(/[^\w\s]/g, '\\$&')}(?![^\\0-\\x1f"])`,
  );
  return patterns.reduce((rest, pattern) => rest.replace(new RegExp(pattern, 'gi'), 'erased'), text);
}
