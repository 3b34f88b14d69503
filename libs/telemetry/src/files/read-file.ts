import type { Circumstances } from '../read-export';
import { checkInflation, FILE_LIMITS, FileFault, MIB } from './limits';
import { type OpenFile, openFile } from './open-file';
import { ByteReader, pacer } from './byte-reader';
import { type FileMessage, readMessage } from './message';
import { type FileBatch, Tally } from './tally';

/** A record's strings keep its whole message alive, so a batch is bounded in bytes too. */
const BATCH = { records: 1000, messageBytes: 4 * MIB };

/**
 * Reads an export file of any form, only as fast as its batches are taken. The last batch has the whole
 * report. Throws a `FileFault` where not one message could be read.
 */
export async function* readExportFile(
  chunks: AsyncIterator<Buffer>,
  circumstances: Circumstances,
): AsyncGenerator<FileBatch> {
  const sent = new ByteReader(chunks);
  const file = await openFile(sent);
  const tally = new Tally(file.form);
  const pace = pacer();
  let messageBytes = 0;
  let batchEnd = BATCH.messageBytes;
  try {
    for await (const message of file.messages) {
      tally.add(message.place, readMessage(message, circumstances));
      messageBytes += sizeOf(message);
      checkInflation(messageBytes, sent.offset);
      if (tally.records.length >= BATCH.records || messageBytes >= batchEnd) {
        batchEnd = messageBytes + BATCH.messageBytes;
        yield tally.batch();
      }
      await pace();
    }
    tally.end(file.layerFault());
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    tally.end(causeOf(error, file));
  }
  if (file.layerFault()?.kind === 'damaged') tally.doubt();
  if (tally.refusal) throw tally.refusal;
  yield tally.batch();
}

function causeOf(fault: FileFault, file: OpenFile): FileFault {
  const layerFault = file.layerFault();
  return fault.kind === 'cut' && layerFault && layerFault.kind !== 'cut' ? layerFault : fault;
}

function sizeOf(message: FileMessage): number {
  if ('fault' in message) return message.fault.kind === 'tooLarge' ? FILE_LIMITS.messageBytes : 0;
  return 'protobuf' in message ? message.protobuf.length : message.size;
}
