import { readExport } from '@tokentab/telemetry';
import { messageType, toProtobuf } from '@tokentab/testing';
import { Fleet } from './fleet';
import { median, metered, ownCpuMicros } from './measure';
import { figure, verdict } from './report';

const ROUNDS = 9;

export async function benchDecode(): Promise<void> {
  const fleet = new Fleet(500);
  const bodies = Array.from({ length: 3000 }, () => toProtobuf(fleet.nextExport()));
  const logs = messageType('logs');
  const perRecord = async (decode: (body: Buffer) => unknown): Promise<number> =>
    (await metered({ cpu: ownCpuMicros }, () => bodies.forEach(decode))).cpu / fleet.records;

  const rounds = [];
  for (let count = 0; count < ROUNDS; count++) {
    rounds.push({
      messages: await perRecord((body) => logs.decode(body)),
      library: await perRecord((body) => logs.toObject(logs.decode(body), { longs: Number })),
      ours: await perRecord((body) => readExport(body, 'protobuf', { nowMs: Date.parse('2026-12-25') })),
    });
  }
  figure(
    'protobufjs, a full decode to plain values',
    median(rounds.map(({ library }) => library)),
    'µs a log record',
  );
  figure(
    '  its first half alone, to message objects',
    median(rounds.map(({ messages }) => messages)),
    'µs a log record',
  );
  figure('ours, to finished usage records', median(rounds.map(({ ours }) => ours)), 'µs a log record');
  figure(
    'ours against the first half alone',
    median(rounds.map(({ messages, ours }) => messages / ours)),
    '× as fast',
  );
  verdict(
    'ours against the full decode',
    median(rounds.map(({ library, ours }) => library / ours)),
    '× as fast',
    { atLeast: 8 },
  );
}
