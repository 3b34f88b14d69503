export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const LINE_FEED = 0x0a;

/**
 * Gives each line as bytes, or null for one that is too long. The chunks may all be in one buffer.
 * `readline` would hold a line of any length, and decode the nine in ten that are not worth parsing.
 */
export async function eachLine(
  chunks: Chunks,
  maxBytes: number,
  visit: (line: Buffer | null) => void,
): Promise<void> {
  let begun: Buffer[] = [];
  let begunBytes = 0;
  const finish = (rest: Buffer): void => {
    if (begunBytes + rest.length > maxBytes) visit(null);
    else visit(begunBytes === 0 ? rest : Buffer.concat([...begun, rest]));
    [begun, begunBytes] = [[], 0];
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1)
      finish(chunk.subarray(start, end));
    begunBytes += chunk.length - start;
    if (begunBytes <= maxBytes) begun.push(Buffer.from(chunk.subarray(start)));
  }
  if (begunBytes > 0) finish(Buffer.alloc(0));
}
