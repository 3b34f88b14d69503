import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { giveWay, slicesOf } from '@tokentab/platform';
import { formatUsd } from '@tokentab/pricing';

const jsonOf = (value: unknown): string =>
  JSON.stringify(value ?? null, (_name, part: unknown) =>
    typeof part === 'bigint' ? formatUsd(part) : part,
  );

/** For an answer in which every bigint is nano-dollars. Each goes out as GraphQL's `Usd` does. */
export async function withDollars(answer: object): Promise<StreamableFile> {
  const pieces: Buffer[] = [];
  for (const piece of piecesOf(answer)) {
    pieces.push(Buffer.from(piece));
    await giveWay();
  }
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return new StreamableFile(Readable.from(pieces), { type: 'application/json; charset=utf-8', length });
}

/** A large roster's changes are tens of megabytes. */
function* piecesOf(value: unknown): Generator<string> {
  if (Array.isArray(value)) {
    yield '[';
    for (const [index, slice] of slicesOf(value, 500).entries())
      yield (index > 0 ? ',' : '') + jsonOf(slice).slice(1, -1);
    yield ']';
  } else if (value?.constructor === Object) {
    yield '{';
    const entries = Object.entries(value).filter(([, part]) => part !== undefined);
    for (const [index, [name, part]] of entries.entries()) {
      yield `${index > 0 ? ',' : ''}${jsonOf(name)}:`;
      yield* piecesOf(part);
    }
    yield '}';
  } else yield jsonOf(value);
}
