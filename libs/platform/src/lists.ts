/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sumOf<Item>(items: readonly Item[], amount: (item: Item) => bigint): bigint {
  let sum = 0n;
  for (const item of items) sum += amount(item);
  return sum;
}

/** Largest first. Ties keep their order. */
export function rankedBy<Item>(items: Item[], amount: (item: Item) => bigint): Item[] {
  return items
    .map((item) => ({ item, amount: amount(item) }))
    .sort((a, b) => Number(b.amount - a.amount))
    .map(({ item }) => item);
}

/** Works out each answer once, for as long as the function is kept. */
export function memoized<Key, Value>(valueOf: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = valueOf(key)));
    return value;
  };
}
