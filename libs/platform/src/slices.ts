import { setImmediate } from 'node:timers/promises';

/** An export takes about six turns of the event loop, and each may wait this long. */
const SPELL_MS = 2;
const SLICE = 50;
const RUN = 5000;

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

export async function groupInSlices<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Promise<Map<Key, Item[]>> {
  const groups = new Map<Key, Item[]>();
  await eachInSlices(items, (item) => {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return groups;
}

/** In place, and stable. The runs are sorted apart, so that the last sort only has to merge them. */
export async function sortInSlices<Item>(
  items: Item[],
  compare: (a: Item, b: Item) => number,
): Promise<Item[]> {
  for (let start = 0; start < items.length; start += RUN) {
    items.splice(start, RUN, ...items.slice(start, start + RUN).sort(compare));
    await giveWay();
  }
  items.sort(compare);
  await giveWay();
  return items;
}
