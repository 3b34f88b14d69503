import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { type Client, logs, type OrgClient, request } from '@tokentab/testing';
import { LiveExports } from './live-exports';
import { metered, peakMegabytes, quantile } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const HEAP_MB = 256;
const AT_ONCE = 8;
const MIB = 2 ** 20;
/** Lowered, so that they are met within the run. */
const LOW_LIMITS = {
  MAX_NEW_MEMBERS_PER_DAY: '1000',
  MAX_NEW_MODELS_PER_DAY: '1000',
  MAX_NEW_SOURCES_PER_DAY: '1000',
  MAX_EXPORTS_PER_SECOND: '60',
  MAX_STATEMENT_SECONDS: '2',
};

/** It says whether the limit was applied. */
type Attempt = (org: OrgClient) => Promise<boolean>;

async function answerTo(client: Client, path: string, body: Buffer, headers = {}): Promise<string> {
  const response = await client.post({
    path,
    body,
    headers: { 'content-type': 'application/json', ...headers },
  });
  return `${response.status} ${await response.text()}`;
}

const exporting = (content: Buffer | string | object, expected: RegExp, headers = {}): Attempt => {
  const body = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return async ({ ingest }) => expected.test(await answerTo(ingest, '/v1/logs', body, headers));
};
const newNames = (attribute: string): Attempt =>
  exporting(
    logs(Array.from({ length: 3000 }, (_, index) => request({ [attribute]: `name-${index}@example.com` }))),
    /rejectedLogRecords/,
  );
const flooding =
  (send: (org: OrgClient) => Promise<string>): Attempt =>
  async (org) => {
    for (let count = 0; count < 1000; count++) if ((await send(org)).startsWith('429')) return true;
    return false;
  };

function attempts(stage: Stage): Record<string, Attempt> {
  const longSource = exporting(logs([request({ query_source: 'x'.repeat(20 * MIB) })]), /^200/);
  const reports = Array.from({ length: 201 }, (_, index) => `r${index}: pendingBatches`);
  return {
    'a body of 40 MiB': exporting(Buffer.alloc(40 * MIB, ' '), /^413/, { 'transfer-encoding': 'chunked' }),
    'one that inflates to 500 MiB': exporting(gzipSync(Buffer.alloc(500 * MIB, ' ')), /^413/, {
      'content-encoding': 'gzip',
    }),
    'nesting a million deep': exporting('['.repeat(1e6), /^413/),
    'ten million JSON values': exporting(`{"a":[${'0,'.repeat(1e7)}0]}`, /^413/),
    '100,000 records': exporting(logs(Array(100_000).fill({})), /^413/),
    'an attribute of 20 MiB': async (org) =>
      (await longSource(org)) && Object.keys(await org.costs('SOURCE')).join() === 'x'.repeat(256),
    'new members': newNames('user.email'),
    'new models': newNames('model'),
    'new sources': newNames('query_source'),
    "a key's rate": flooding(({ ingest }) => answerTo(ingest, '/v1/logs', Buffer.from('{}'))),
    'failed sign-ins': flooding((org) =>
      answerTo(org, '/graphql', Buffer.from('{}'), { authorization: 'Bearer wrong' }),
    ),
    "a query's cost": async (org) =>
      (await org.refusal(`{ org { ${reports.join(' ')} } }`)) === 'LIMIT_EXCEEDED',
    "a statement's time": (org) =>
      stage.connected(async (locker) => {
        await locker.query('BEGIN');
        // Another try may hold it already.
        void locker.query('LOCK audit_entries').catch(() => undefined);
        await sleep(100);
        return (await org.refusal('{ org { auditLog { id } } }')) === 'LIMIT_EXCEEDED';
      }),
  };
}

/** One organisation passes each limit, several times at once, on a service whose heap is capped. Another works on. */
export function benchLimits(): Promise<void> {
  return Stage.use(async (stage) => {
    const { url, pid } = await stage.serve({
      ...LOW_LIMITS,
      NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}`,
    });
    const live = new LiveExports((await stage.org(url)).ingest);
    const each = await Promise.all(
      Object.entries(attempts(stage)).map(async ([name, attempt]) => ({
        name,
        attempt,
        org: await stage.org(url),
      })),
    );
    await live.during(sleep(3000));
    figure(
      "the other's exports when all is quiet, 99th percentile",
      quantile(await live.during(sleep(3000)), 0.99),
      'ms',
    );

    const latencies: number[] = [];
    let unapplied = 0;
    for (const { name, attempt, org } of each) {
      const tries = metered({ ms: () => performance.now() }, async () => {
        const applied = await Promise.all(Array.from({ length: AT_ONCE }, () => attempt(org)));
        unapplied += applied.filter((one) => !one).length;
      });
      latencies.push(...(await live.during(tries)));
      figure(
        `  ${name}, ${AT_ONCE} at once (peak so far ${Math.round(peakMegabytes(pid))} MB)`,
        (await tries).ms,
        'ms',
      );
    }
    figure("the other's exports meanwhile, 99th percentile", quantile(latencies, 0.99), 'ms');
    figure("the service's peak memory", peakMegabytes(pid), 'MB');
    verdict('tries that met no limit', unapplied, '', { atMost: 0 });
  });
}
