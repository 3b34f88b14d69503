import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { createLog, freePort, QueueBackend } from '@tokentab/platform';
import { Redis } from 'ioredis';
import type { TestContext } from 'vitest';
import { folderUntil } from './processes';

/** A Redis that runs until the test ends. */
export async function startRedis(
  { onTestFinished }: TestContext,
  ...options: (string | number)[]
): Promise<{ client: Redis; port: number; url: string }> {
  const port = await freePort();
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, ...options].map(String), {
    cwd: folderUntil(onTestFinished),
    stdio: 'ignore',
  });
  const client = new Redis({ host: '127.0.0.1', port, retryStrategy: () => 20, maxRetriesPerRequest: null });
  onTestFinished(async () => {
    client.disconnect();
    if (server.kill('SIGKILL')) await once(server, 'exit');
  });
  await client.on('error', () => undefined).ping();
  return { client, port, url: `redis://127.0.0.1:${port}` };
}

/** The queues' connection to a Redis until the test ends, and the warnings that it logs. */
export function openQueues(
  { onTestFinished }: TestContext,
  url: string,
): { queues: QueueBackend; logged: string[] } {
  const logged: string[] = [];
  const log = createLog(
    'warn',
    new PassThrough().on('data', (line) => logged.push(JSON.parse(line).msg)),
  );
  const queues = new QueueBackend('postgres://localhost/books', url, log);
  onTestFinished(() => queues.disconnect());
  return { queues, logged };
}
