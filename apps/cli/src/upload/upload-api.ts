import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { callService, type Connection, failureOf, jsonIn } from '../api';
import { printable } from '../wording';

export interface Upload {
  id: string;
  form: string;
  taken: number;
  ignored: number;
  rejected: number;
  new: number | null;
  problems: { line?: number; offset?: number; cause: string }[];
  stoppedBecause: string | null;
  pendingBatches: number;
  failedBatches: number;
}

/** One file was not taken. Any other error would meet the next file too. */
export class FileRefused extends Error {
  constructor(
    message: string,
    readonly isOtherKind = false,
  ) {
    super(message);
  }
}

const MAX_NAME_LENGTH = 200;
const ABOUT_THE_FILE = ['BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

export async function sendFile(
  connection: Connection,
  path: string,
  onProgress: (sentBytes: number) => void,
): Promise<Upload> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new FileRefused(`The file can't be opened (${error.code}).`);
  });
  const stream = file.createReadStream();
  async function* body(): AsyncGenerator<Buffer> {
    for await (const chunk of stream) {
      onProgress(stream.bytesRead);
      yield chunk;
    }
  }
  try {
    return await sendBody(connection, printable(basename(path)).slice(-MAX_NAME_LENGTH), body());
  } finally {
    stream.destroy();
  }
}

export async function sendBody(
  connection: Connection,
  name: string,
  body: AsyncIterable<Buffer>,
): Promise<Upload> {
  // To be able to follow a redirect, fetch would keep the whole body in memory.
  const init = { method: 'POST', body, duplex: 'half', redirect: 'error' } as unknown as RequestInit;
  return uploadIn(await callService(connection, `/v1/uploads?${new URLSearchParams({ name })}`, init));
}

export async function fetchUpload(connection: Connection, id: string): Promise<Upload> {
  return uploadIn(await callService(connection, `/v1/uploads/${id}`));
}

async function uploadIn(response: Response): Promise<Upload> {
  const answer = await jsonIn<Upload>(response);
  if (response.ok && answer.id) return answer as Upload;
  const { code = '', message } = answer;
  if (message && ABOUT_THE_FILE.includes(code)) throw new FileRefused(message, code === 'UNSUPPORTED');
  throw failureOf(response, message);
}
