import assert from 'node:assert/strict';
import { type Encoding, readExport, UnreadableExport } from '@tokentab/telemetry';
import { fromProtobuf, messageType, type Signal, signalOf, toProtobuf } from '@tokentab/testing';
import { json } from '@tokentab/testing/export-files';
import fc from 'fast-check';
import { parseJson, walkJson } from '../../src/otlp/json';
import { walkProtobuf } from '../../src/otlp/protobuf';
import { itemsDecoded, itemsWalked } from './items';
import { anyExport } from './messages';
import { anyDamage, anyDice, damaged, unusualJson, unusualProtobuf } from './spellings';

export const NOW_MS = Date.parse('2026-12-26');

/** Through the library and back, with the doubles that JSON has no number for as text. */
export function inJsonShape(message: object, signal = signalOf(message)): object {
  const type = messageType(signal);
  const decoded = type.decode(type.encode(type.fromObject(message)).finish());
  return JSON.parse(JSON.stringify(type.toObject(decoded, { longs: String, bytes: String, json: true })));
}

function assertReadAs(decoded: object, signal: Signal, body: Buffer, encoding: Encoding): void {
  const ours = itemsWalked((allowed, visitor) =>
    encoding === 'json' ? walkJson(parseJson(body), allowed, visitor) : walkProtobuf(body, allowed, visitor),
  );
  assert.deepEqual(ours[signal], itemsDecoded(decoded)[signal]);
  // A span with no id, kind or time can't be told from a log record.
  if (signal !== 'traces') assert.equal(ours.malformed, 0);
}

function assertReadOrRefused(body: Buffer, encoding: Encoding): void {
  try {
    readExport(body, encoding, { nowMs: NOW_MS });
  } catch (error) {
    if (!(error instanceof UnreadableExport)) throw error;
  }
}

export function unlessThrown<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// Damage is compared where the library reads it and drops nothing. Where it drops a field that came twice, or one of the
// wrong type, readers may differ. Where it refuses, ours may still read on, since it never enters what it doesn't need.
export const OTLP_PROPERTIES = {
  'protobuf in any spelling reads as the library decodes it': fc.property(
    anyExport,
    anyDice,
    (message, dice) => {
      const signal = signalOf(message);
      for (const body of [toProtobuf(message), unusualProtobuf(message, dice())])
        assertReadAs(fromProtobuf(signal, body), signal, body, 'protobuf');
    },
  ),

  'JSON in any spelling reads as the library decodes it': fc.property(anyExport, anyDice, (given, dice) => {
    const message = inJsonShape(given);
    assertReadAs(message, signalOf(given), unusualJson(message, dice()), 'json');
  }),

  'damaged protobuf is refused, or read as the library decodes it': fc.property(
    anyExport,
    anyDamage,
    (message, damage) => {
      const signal = signalOf(message);
      const body = damaged(toProtobuf(message), damage);
      assertReadOrRefused(body, 'protobuf');
      const decoded = unlessThrown(() => fromProtobuf(signal, body));
      if (decoded && toProtobuf(decoded).length === body.length)
        assertReadAs(decoded, signal, body, 'protobuf');
    },
  ),

  'damaged JSON is refused, or read as the library decodes it': fc.property(
    anyExport,
    anyDamage,
    (message, damage) => {
      const signal = signalOf(message);
      const body = damaged(json(inJsonShape(message)), damage);
      assertReadOrRefused(body, 'json');
      const decoded = unlessThrown(() => inJsonShape(JSON.parse(body.toString()), signal));
      if (decoded && json(decoded).toString() === body.toString())
        assertReadAs(decoded, signal, body, 'json');
    },
  ),
};
