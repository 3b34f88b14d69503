import { dirname, join } from 'node:path';
import { CLAUDE_CODE_SETTINGS, importExport, type Sender } from '@tokentab/telemetry';
import type { Connection } from '../api';
import { type ManagedDir, userFileOf } from '../roll-out/machine';
import { Progress } from '../upload/terminal';
import { waitFor } from '../upload/upload';
import { sendBody, type Upload } from '../upload/upload-api';
import { countOf, printable, thousands } from '../wording';
import { preview } from './preview';
import { senderHere } from './sender';
import { Transcripts, type Usage } from './transcripts';

interface Options extends Connection, ManagedDir {
  dryRun?: boolean;
  as?: string;
  wait: boolean;
}

const RECORDS_PER_MESSAGE = 200;

export async function importTranscripts(folder: string | undefined, options: Options): Promise<void> {
  const transcripts = await Transcripts.in(
    folder ?? join(dirname(userFileOf(CLAUDE_CODE_SETTINGS)), 'projects'),
  );
  const progress = new Progress();
  const usage = transcripts.usage(progress);
  const outcome = options.dryRun ? preview(usage, new Date()) : send(usage, options, progress);
  const lines = await outcome.finally(() => progress.clear());
  console.log([...lines, ...transcripts.describeSkipped()].join('\n').trimEnd());
}

async function send(usage: AsyncIterable<Usage[]>, options: Options, progress: Progress): Promise<string[]> {
  if (options.as?.trim() === '') throw new Error('--as is empty.');
  const sender: Sender = options.as ? { enduserId: options.as.trim() } : await senderHere(options);
  const sent = { requests: 0, totals: 0 };
  async function* body(): AsyncGenerator<Buffer> {
    const waiting: Usage[] = [];
    const message = (): Buffer =>
      Buffer.from(`${JSON.stringify(importExport(sender, waiting.splice(0, RECORDS_PER_MESSAGE)))}\n`);
    // So that a wrong address or key shows at once.
    yield message();
    for await (const items of usage) {
      for (const item of items) {
        sent['model' in item ? 'requests' : 'totals']++;
        if (waiting.push(item) === RECORDS_PER_MESSAGE) yield message();
      }
    }
    yield message();
  }
  const upload = await sendBody(options, "Claude Code's transcripts", body());
  if (upload.ignored > 0)
    throw new Error('This service is too old to take transcripts. Nothing was counted.');
  if (options.wait) await waitFor(options, [upload], progress);
  if (upload.rejected + upload.failedBatches > 0 || upload.stoppedBecause || upload.taken === 0)
    process.exitCode = 1;
  const name = sender.email ?? sender.enduserId;
  return [
    `Sent ${countOf(sent.requests, 'request')} and the totals of ${countOf(sent.totals, 'session')}, ${name ? `as ${printable(name)}` : 'with no name'}.`,
    ...outcomeOf(upload, sent.requests),
  ];
}

function outcomeOf(
  { new: fresh, rejected, problems, failedBatches, stoppedBecause }: Upload,
  requests: number,
): string[] {
  const causes = [...new Set(problems.map(({ cause }) => printable(cause)))];
  let state = 'They are stored, and will reach the reports.';
  if (failedBatches > 0)
    state = 'Some are stored but could not be counted. An admin can see why in Data health.';
  else if (fresh !== null)
    state = `In the reports: ${thousands(fresh)} new${rejected > 0 ? '' : `, and ${thousands(requests - fresh)} that telemetry or an earlier import had`}.`;
  return [
    state,
    ...(rejected > 0 ? [`The service rejected ${thousands(rejected)}. ${causes.join(' ')}`] : []),
    ...(stoppedBecause ? [printable(stoppedBecause)] : []),
  ];
}
