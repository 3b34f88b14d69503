import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../api';
import { megabytes } from '../wording';
import { findFiles, type FoundFile } from './find-files';
import { describeAll, describeResult, type Result, succeeded, uploadsIn } from './results';
import { Progress } from './terminal';
import { fetchUpload, FileRefused, sendFile, type Upload } from './upload-api';

interface Options extends Connection {
  wait: boolean;
  json?: boolean;
}

/** A small file is counted at once, so the first looks come sooner. */
const POLL_MS = { first: 30, longest: 250 };

export async function upload(paths: string[], options: Options): Promise<void> {
  const files = await findFiles(paths);
  if (files.length === 0) throw new Error('There are no files in that folder.');
  const progress = new Progress();
  const results: Result[] = [];
  try {
    for (const [index, file] of files.entries()) {
      const result = await send(options, file, (sentBytes) => {
        const whole = file.size === undefined ? '' : ` of ${megabytes(file.size)}`;
        progress.show(`[${index + 1}/${files.length}] ${megabytes(sentBytes)}${whole} MB  ${file.path}`);
      });
      results.push(result);
      progress.clear();
      if (!options.json) console.log(describeResult(result));
    }
    // All are sent first, so that the workers never wait for us.
    if (options.wait) await waitFor(options, uploadsIn(results), progress);
  } finally {
    progress.clear();
  }
  console.log(options.json ? JSON.stringify(results, null, 2) : describeAll(results));
  if (!succeeded(results)) process.exitCode = 1;
}

async function send(
  connection: Connection,
  { path, size, inFolder }: FoundFile,
  onProgress: (sentBytes: number) => void,
): Promise<Result> {
  if (size === 0) return { file: path, status: 'skipped', message: 'The file is empty.' };
  try {
    return { file: path, status: 'uploaded', upload: await sendFile(connection, path, onProgress) };
  } catch (error) {
    if (!(error instanceof FileRefused)) throw error;
    return {
      file: path,
      status: inFolder && error.isOtherKind ? 'skipped' : 'refused',
      message: error.message,
    };
  }
}

/** Brings each upload up to date. A failed batch waits for an admin, so we don't wait for it. */
export async function waitFor(connection: Connection, uploads: Upload[], progress: Progress): Promise<void> {
  const isPending = ({ pendingBatches, failedBatches }: Upload): boolean => pendingBatches > failedBatches;
  let pollMs = POLL_MS.first;
  for (const [index, one] of uploads.entries()) {
    while (isPending(one) && isPending(Object.assign(one, await fetchUpload(connection, one.id)))) {
      progress.show(
        `[${index + 1}/${uploads.length}] Stored. Batches waiting for a worker: ${one.pendingBatches}`,
      );
      await sleep(pollMs);
      pollMs = Math.min(2 * pollMs, POLL_MS.longest);
    }
  }
}
