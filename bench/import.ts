import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CAPTURE_DAYS, Program, TOKENTAB, transcriptsOf } from '@tokentab/testing';
import { MB, peakMegabytes, scaled } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';
import { parseEveryLine } from './upload';

const SIZE = scaled(1000 * MB);
const SESSION = 'b44cd446-9e8a-48b6-a2da-9eaac8af551c';
const CAPTURED_REQUESTS = 6;
const ROUNDS_IN_A_SESSION = 20;
/** The capture's content is a few words. This is what a prompt, a reply or a tool's result becomes. */
const CONTENT = 'const line = "of code, with a quote and a line end";\n'.repeat(60);

export function benchImport(): Promise<void> {
  return Stage.use(async (stage) => {
    const folder = join(stage.folder, 'projects');
    const { paths, requests } = writeTranscripts(folder);
    const { url } = await stage.serve();
    const org = await stage.org(url);

    let baselineMs = 0;
    for (const path of paths) baselineMs += await parseEveryLine(path);
    const startMs = performance.now();
    const command = new Program([TOKENTAB, 'import', folder], {
      TOKENTAB_URL: url,
      TOKENTAB_KEY: org.ingest.key,
      HOME: stage.folder,
    });
    const peak = peakOf(command);
    await command.exited;
    const ms = performance.now() - startMs;
    const counted = (await org.total('requests', CAPTURE_DAYS)).requests;
    if (counted !== String(requests))
      throw new Error(`${counted} of ${requests} requests were counted. ${command.stderr}`);

    console.log(`  ${SIZE / MB} MB in ${paths.length} files, ${requests.toLocaleString('en-US')} requests`);
    figure('  readline and JSON.parse alone', baselineMs / 1000, 's');
    figure('  tokentab import, until all is in the reports', ms / 1000, 's');
    verdict('  its time against that baseline', ms / baselineMs, '×', { atMost: 1.5 });
    verdict("  the command's peak memory", await peak, 'MB', { atMost: 200 });
  });
}

/** Sessions that repeat the captured one under new ids. */
function writeTranscripts(folder: string): { paths: string[]; requests: number } {
  const captured = readFileSync(join(transcriptsOf('work'), '-home-dev-project', `${SESSION}.jsonl`), 'utf8');
  const round = captured.replaceAll('"my private prompt"', JSON.stringify(CONTENT));
  mkdirSync(folder);
  const paths: string[] = [];
  for (let bytes = 0; bytes < SIZE;) {
    const session = `session-${paths.length}`;
    const text = Array.from({ length: ROUNDS_IN_A_SESSION }, (_, count) =>
      round.replaceAll(SESSION, session).replaceAll('"req_', `"req_${paths.length}_${count}_`),
    ).join('');
    const path = join(folder, `${session}.jsonl`);
    writeFileSync(path, text);
    paths.push(path);
    bytes += text.length;
  }
  return { paths, requests: paths.length * ROUNDS_IN_A_SESSION * CAPTURED_REQUESTS };
}

/** It can be read only while the process lives. */
async function peakOf({ child }: Program): Promise<number> {
  let peak = 0;
  for (; child.exitCode === null; await sleep(20)) peak = peakMegabytes(child.pid as number) || peak;
  return peak;
}
