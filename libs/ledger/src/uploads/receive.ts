import { type Credential, orgOf, recordChange } from '@tokentab/orgs';
import type { Clock, Database } from '@tokentab/platform';
import { FileFault, type FileReport, readExportFile } from '@tokentab/telemetry';
import type { Inbox } from '../inbox/inbox';
import type { NameLimits } from '../names/name-limits';

const PROGRESS_INTERVAL_MS = 1000;
const INTERRUPTED = 'The upload was interrupted. Send the file again: nothing is counted twice.';

/** Reads one export file into the inbox, and returns the upload's id once all that it took is durable. */
export async function receiveUpload(
  { database, inbox, names, clock }: { database: Database; inbox: Inbox; names: NameLimits; clock: Clock },
  { orgId, keyId, role, memberId, sealedBefore, tagNames }: Credential,
  file: { name?: string; chunks: AsyncIterable<Buffer> },
): Promise<number> {
  const startedAt = clock.now();
  const id = await database.forOrg(orgId, async (tenant) => {
    const upload = await tenant.tx.upload.create({ data: { orgId, keyId, fileName: file.name, startedAt } });
    // At the start, since a file that is stopped midway has changed the figures too.
    if (role === 'ADMIN')
      await recordChange(
        tenant,
        keyId,
        { action: 'uploadFile', details: { uploadId: upload.id } },
        startedAt,
      );
    return upload.id;
  });
  let bytes = 0;
  let durable: FileReport | undefined;
  const save = (ending: { finishedAt?: Date; stoppedBecause?: string } = {}): Promise<unknown> =>
    database.forOrg(orgId, async (tenant) => {
      // This ends the upload if its organisation is deleted meanwhile.
      await orgOf(tenant);
      await tenant.tx.upload.updateMany({ where: { orgId, id }, data: { bytes, ...durable, ...ending } });
    });
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of file.chunks) {
      bytes += chunk.length;
      yield chunk;
    }
  }

  const chunks = counted();
  const circumstances = { nowMs: startedAt.getTime(), sealedBeforeMs: sealedBefore?.getTime(), tagNames };
  // An admin who has signed in is a member, but not the sender of what they upload.
  const sending = { orgId, keyId, memberId: role === 'INGEST' ? memberId : null };
  let committing: Promise<unknown> = Promise.resolve();
  let savedAtMs = performance.now();
  try {
    // One batch commits while the next is read.
    for await (const { records, report } of readExportFile(chunks, circumstances)) {
      await committing;
      // Unlike a live export, a file can be sent again, so it stops here rather than lose some records.
      const cause = names.knowsAll(sending, records)
        ? undefined
        : (await names.screen(sending, records)).cause;
      if (cause) throw new FileFault('tooLarge', `${cause} Then send the file again.`);
      committing = inbox.accept({ orgId, keyId, uploadId: id }, records).then(async () => {
        durable = report;
        if (performance.now() - savedAtMs < PROGRESS_INTERVAL_MS) return;
        await save();
        savedAtMs = performance.now();
      });
      // Its failure is met at the next await, and must not count as unhandled until then.
      committing.catch(() => undefined);
    }
    await committing;
    await save({ finishedAt: clock.now() });
    return id;
  } catch (error) {
    const stoppedBecause = error instanceof FileFault ? error.message : INTERRUPTED;
    // The database may be what failed, and the sender needs the first error.
    await Promise.allSettled([committing]);
    await Promise.allSettled([save({ finishedAt: clock.now(), stoppedBecause })]);
    throw error;
  } finally {
    await chunks.return(undefined);
  }
}
