import { createReadStream, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Program, TOKENTAB } from '@tokentab/testing';
import { writeExportFile } from './export-file';
import { LiveExports } from './live-exports';
import { MB, median, peakMegabytes, quantile } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const SIZES_MB = [100, 1000];
const QUIET_MS = 8000;

export function benchUpload(): Promise<void> {
  return Stage.use(async (stage) => {
    // Every role in one process, which is the hardest case for both memory and latency.
    const { url, pid } = await stage.serve();
    const live = new LiveExports((await stage.org(url)).ingest);
    await live.during(sleep(QUIET_MS / 2));
    const quiet = await live.during(sleep(QUIET_MS));
    figure('a live export with no upload, median', median(quiet), 'ms');
    figure('a live export with no upload, 99th percentile', quantile(quiet, 0.99), 'ms');
    figure("the service's peak memory with no upload", peakMegabytes(pid), 'MB');

    for (const size of SIZES_MB) {
      const path = join(stage.folder, 'export.jsonl');
      const requests = await writeExportFile(path, size * MB);
      const rateIn = (ms: number): number => statSync(path).size / MB / (ms / 1000);
      const baseline = rateIn(await parseEveryLine(path));

      const org = await stage.org(url);
      const startMs = performance.now();
      const command = new Program([TOKENTAB, 'upload', path], { TOKENTAB_URL: url, TOKENTAB_KEY: org.key });
      const busy = await live.during(command.exited);
      const rate = rateIn(performance.now() - startMs);
      const counted = (await org.total('requests', { to: '2026-12-31' })).requests;
      if (counted !== String(requests))
        throw new Error(`${counted} of ${requests} requests were counted. ${command.stderr}`);

      console.log(`  ${size} MB of JSON lines, ${requests.toLocaleString('en-US')} requests`);
      figure('  readline and JSON.parse alone', baseline, 'MB a second');
      figure('  tokentab upload, until all is in the reports', rate, 'MB a second');
      figure('  its time against that baseline', baseline / rate, '×');
      verdict("  the service's peak memory", peakMegabytes(pid), 'MB', { atMost: 400 });
      figure('  a live export meanwhile, median', median(busy), 'ms');
      figure('  a live export meanwhile, 99th percentile', quantile(busy, 0.99), 'ms');
      figure('  that median against the one with no upload', median(busy) / median(quiet), '×');
      rmSync(path);
    }
  });
}

/** The least that any reader of the file must do. Returns its milliseconds. */
export async function parseEveryLine(path: string): Promise<number> {
  const startMs = performance.now();
  for await (const line of createInterface(createReadStream(path))) JSON.parse(line);
  return performance.now() - startMs;
}
