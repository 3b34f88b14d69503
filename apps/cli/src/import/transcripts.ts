import { closeSync, openSync, readSync } from 'node:fs';
import { sep } from 'node:path';
import { PriceBook } from '@tokentab/pricing';
import {
  readTranscript,
  type SessionTotal,
  type TranscribedRequest,
  type Transcript,
} from '@tokentab/telemetry';
import { findFiles, type FoundFile } from '../upload/find-files';
import type { Progress } from '../upload/terminal';
import { countOf, megabytes, printable } from '../wording';

export interface PricedRequest extends TranscribedRequest {
  modelId: string;
  /** Null where the model has no price. */
  listNanos: number | null;
}

export type Usage = PricedRequest | SessionTotal;

const CHUNK_BYTES = 256 * 1024;

/** The transcripts in a folder, read one after another. */
export class Transcripts {
  /** By cause: how many, and the first file that had one. */
  private readonly skipped = new Map<string, { count: number; unit: string; path: string }>();
  private readonly prices = new PriceBook();
  /** The session that had each request first. */
  private readonly sessions = new Map<string, string>();
  /** They wait for the last file, since a subagent has one of its own. */
  private readonly totals: SessionTotal[] = [];
  /** Sessions with a line or a file that was skipped, whose cost would pass for hidden calls. */
  private readonly incomplete = new Set<string>();

  private constructor(readonly files: FoundFile[]) {}

  static async in(folder: string): Promise<Transcripts> {
    const files = (await findFiles([folder])).filter(
      ({ path, inFolder }) => !inFolder || /\.jsonl$/i.test(path),
    );
    if (files.length === 0)
      throw new Error(`There are no transcripts in ${printable(folder)}: no file there ends in .jsonl.`);
    // A resumed session repeats the lines of an older one, whose requests they stay.
    return new Transcripts(files.sort((a, b) => (a.changedAtMs ?? 0) - (b.changedAtMs ?? 0)));
  }

  /** Each request once, and then the total of each session that was read whole. */
  async *usage(progress: Progress): AsyncGenerator<Usage[]> {
    const whole = megabytes(this.files.reduce((sum, { size = 0 }) => sum + size, 0));
    const buffer = Buffer.alloc(CHUNK_BYTES);
    let readBytes = 0;
    for (const [index, { path }] of this.files.entries()) {
      const chunks = chunksOf(path, buffer, (bytes) => {
        readBytes += bytes;
        progress.show(`[${index + 1}/${this.files.length}] ${megabytes(readBytes)} of ${whole} MB`);
      });
      const transcript = await readTranscript(chunks, Date.now()).catch(
        ({ code, message }: NodeJS.ErrnoException) =>
          this.skip(`it can't be read (${code ?? message})`, 1, 'file', path),
      );
      if (!transcript || transcript.lacksLines) this.noteIncomplete(path, transcript);
      if (!transcript) continue;
      for (const [cause, count] of transcript.skipped) this.skip(cause, count, 'line', path);
      yield this.newIn(transcript);
    }
    yield this.totals.filter(({ sessionId }) => !this.incomplete.has(sessionId));
  }

  describeSkipped(): string[] {
    return [...this.skipped].map(
      ([cause, { count, unit, path }]) =>
        `Skipped ${countOf(count, unit)}: ${cause}. The first is ${unit === 'line' ? 'in ' : ''}${printable(path)}`,
    );
  }

  private newIn({ requests, total }: Transcript): Usage[] {
    const fresh: Usage[] = [];
    let inheritedNanos = 0;
    for (const request of requests.map((each) => this.priced(each))) {
      const first = this.sessions.get(request.id);
      if (first === undefined) {
        this.sessions.set(request.id, request.sessionId);
        fresh.push(request);
      }
      if ((first ?? request.sessionId) !== total?.sessionId) inheritedNanos += request.listNanos ?? 0;
    }
    // What another session has counted must not show as this one's hidden cost.
    if (total) this.totals.push({ ...total, costNanos: Math.max(0, total.costNanos - inheritedNanos) });
    return fresh;
  }

  private noteIncomplete(path: string, transcript?: Transcript): void {
    const last = transcript?.total ?? transcript?.requests.at(-1);
    // Where no line tells, a subagent's file is in a folder that is named after its session.
    for (const id of last ? [last.sessionId] : path.split(sep)) this.incomplete.add(id);
  }

  private priced(request: TranscribedRequest): PricedRequest {
    const { modelId, costNanos, rates } = this.prices.price({ reportedNanos: null, ...request });
    return Object.assign(request, { modelId, listNanos: rates && Number(costNanos) });
  }

  private skip(cause: string, count: number, unit: string, path: string): undefined {
    const before = this.skipped.get(cause) ?? { count: 0, unit, path };
    this.skipped.set(cause, { ...before, count: before.count + count });
  }
}

/** A stream would allocate each chunk and wait for a thread to fill it, which takes longer than all that is done with it. */
function* chunksOf(path: string, buffer: Buffer, onRead: (bytes: number) => void): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (let bytes; (bytes = readSync(file, buffer)) > 0; onRead(bytes)) yield buffer.subarray(0, bytes);
  } finally {
    closeSync(file);
  }
}
