import { setImmediate } from 'node:timers/promises';

/** An export takes about six turns of the event loop, and each may wait this long. */
const SPELL_MS = 4;
const SLICE = 100;

let spellEndsMs = 0;

/** Call it often in a long computation. Now and then it lets everyone else's work through. */
export async function giveWay(): Promise<void> {
  if (performance.now() < spellEndsMs) return;
  await setImmediate();
  spellEndsMs = performance.now() + SPELL_MS;
}

/** A loop over a list that grows with an organisation. */
export async function eachInSlices<Item>(items: Iterable<Item>, act: (item: Item) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    act(item);
    if (++count % SLICE === 0) await giveWay();
  }
}

export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  resultOf: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  await eachInSlices(items, (item) => results.push(resultOf(item)));
  return results;
}

export function slicesOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
