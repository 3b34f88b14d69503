import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { callService, type Connection, failureOf, jsonIn } from '../api';

/** Posts the files one after another as one body. `-` is standard input. */
export async function postFiles<Answer>(
  connection: Connection,
  path: string,
  files: string[],
): Promise<Answer> {
  const parts: Buffer[] = [];
  for (const file of files) {
    parts.push(
      await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
        throw new Error(`Can't read ${file} (${error.code}).`);
      }),
    );
  }
  const response = await callService(connection, path, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: new Uint8Array(Buffer.concat(parts)),
  });
  const answer = await jsonIn<Answer>(response);
  if (response.ok && Object.keys(answer).length > 0) return answer as Answer;
  throw failureOf(response, answer.message);
}
