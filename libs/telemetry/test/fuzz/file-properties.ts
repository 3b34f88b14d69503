import assert from 'node:assert/strict';
import { gunzipSync, gzipSync } from 'node:zlib';
import {
  FileFault,
  type FileReport,
  readExport,
  readExportFile,
  type UsageRecord,
} from '@tokentab/telemetry';
import { toProtobuf } from '@tokentab/testing';
import { COLLECTOR_FORMS, json, jsonLines, pretty, unzstd, zstd } from '@tokentab/testing/export-files';
import fc from 'fast-check';
import { anyExport, capturedExport } from './messages';
import { inJsonShape, NOW_MS, unlessThrown } from './otlp-properties';
import { anyDamage, anyDice, damaged, unusualJson } from './spellings';

const FORMS: Record<string, (messages: object[]) => Buffer> = {
  ...COLLECTOR_FORMS,
  'protobuf end to end': (messages) => Buffer.concat(messages.map(toProtobuf)),
  'JSON end to end': (messages) => Buffer.concat(messages.map(json)),
  indented: (messages) => Buffer.from(pretty(messages)),
  'UTF-16': (messages) => Buffer.from(`\uFEFF${jsonLines(messages)}`, 'utf16le'),
  gzip: (messages) => gzipSync(jsonLines(messages)),
  'gzip members': (messages) => Buffer.concat(messages.map((message) => gzipSync(toProtobuf(message)))),
};
const write = (form: string, messages: object[]): Buffer => FORMS[form]?.(messages) as Buffer;

const anyForm = fc.constantFrom(...Object.keys(FORMS));
const anyChunkBytes = fc.oneof(fc.constant(65_536), fc.integer({ min: 50, max: 5000 }));
const anyMessages = fc
  .array(fc.oneof(capturedExport, anyExport), { minLength: 1, maxLength: 4 })
  .map((messages) => messages.map((message) => inJsonShape(message)));

/** One message at a time, with none of the file reader. The other properties hold that reader against the library. */
const recordsOf = (messages: object[]): UsageRecord[] =>
  withoutRuns(messages.flatMap((message) => readExport(json(message), 'json', { nowMs: NOW_MS }).records));

/** Where a run of sequence numbers ends depends on how a message is split. */
const withoutRuns = (records: UsageRecord[]): UsageRecord[] =>
  records.filter(({ type }) => type !== 'sequenceRun');

/** A refused file has no report. Any other error is a failure. */
async function read(
  file: Buffer,
  chunkBytes: number,
): Promise<{ records: UsageRecord[]; report?: FileReport }> {
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let at = 0; at < file.length; at += chunkBytes) yield file.subarray(at, at + chunkBytes);
  }
  const records: UsageRecord[] = [];
  let report: FileReport | undefined;
  try {
    for await (const batch of readExportFile(chunks(), { nowMs: NOW_MS })) {
      records.push(...withoutRuns(batch.records));
      report = batch.report;
    }
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
  }
  return { records, report };
}

export const FILE_PROPERTIES = {
  "a file in any form gives its messages' records": fc.asyncProperty(
    anyMessages,
    anyForm,
    anyChunkBytes,
    async (messages, form, chunkBytes) => {
      const { records, report } = await read(write(form, messages), chunkBytes);
      assert.deepEqual(records, recordsOf(messages));
      assert.ok(report && !report.stoppedBecause);
    },
  ),

  'JSON that is too long to parse at once gives the same records': fc.asyncProperty(
    anyMessages,
    anyDice,
    async (messages, dice) => {
      const throws = dice();
      const lengthened = messages.map((message) => {
        const [[list, groups]] = Object.entries(message) as [[string, object[]]];
        const padding = { resource: { attributes: [{ key: 'x'.repeat(300_000) }] } };
        return unusualJson({ [list]: groups.toSpliced(throws(3), 0, padding) }, throws);
      });
      const ours = await read(Buffer.concat(lengthened), 65_536);
      const plain = await read(jsonLines(messages), 65_536);
      assert.deepEqual(ours.records, recordsOf(messages));
      assert.equal(ours.report?.rejected, plain.report?.rejected);
    },
  ),

  'a file cut anywhere gives its first records, and no others': fc.asyncProperty(
    anyMessages,
    anyForm,
    fc.noBias(fc.nat()),
    async (messages, form, at) => {
      const file = write(form, messages);
      const cut = file.subarray(0, at % file.length);
      const { records } = await read(cut, 65_536);
      const whole = messages.filter((_, index) => {
        const start = write(form, messages.slice(0, index + 1));
        return start.equals(cut.subarray(0, start.length));
      });
      const length = Math.max(records.length, recordsOf(whole).length);
      assert.deepEqual(records, recordsOf(messages).slice(0, length));
    },
  ),

  'a damaged line costs no other line, and is never lost in silence': fc.asyncProperty(
    fc.tuple(capturedExport, anyExport, capturedExport),
    anyDamage,
    anyChunkBytes,
    async ([before, middle, after], damage, chunkBytes) => {
      const line = damaged(json(inJsonShape(middle)), damage);
      const file = Buffer.concat([jsonLines([before]), line, Buffer.from('\n'), jsonLines([after])]);
      const { records, report } = await read(file, chunkBytes);
      const [first, last] = [recordsOf([before]), recordsOf([after])];
      const between = records.slice(first.length, records.length - last.length);
      assert.deepEqual(records, [...first, ...between, ...last]);
      assert.ok(report && !report.stoppedBecause);
      const parsed = unlessThrown(() => recordsOf([JSON.parse(line.toString())]));
      if (parsed || report.rejected === 0) assert.deepEqual(between, parsed ?? recordsOf([middle]));
    },
  ),

  'a damaged file gives one result, however its bytes arrive': fc.asyncProperty(
    anyMessages,
    anyForm,
    anyDamage,
    anyChunkBytes,
    async (messages, form, damage, chunkBytes) => {
      const file = damaged(write(form, messages), damage);
      assert.deepEqual(await read(file, chunkBytes), await read(file, Infinity));
    },
  ),

  'a damaged stream that the library inflates reads as what it inflates to': fc.asyncProperty(
    anyMessages,
    fc.boolean(),
    anyDamage,
    async (messages, isGzip, damage) => {
      const [compress, inflate] = isGzip ? [gzipSync, gunzipSync] : [zstd, unzstd];
      const file = damaged(compress(jsonLines(messages)), damage);
      const inflated = unlessThrown(() => inflate(file));
      const { records, report } = await read(file, 65_536);
      // zlib passes over bytes after the stream, which we refuse.
      if (inflated && report) assert.deepEqual(records, (await read(inflated, 65_536)).records);
    },
  ),
};
