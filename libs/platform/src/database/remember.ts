import type { Tenant, Transaction } from './database';

const memories = new WeakMap<Transaction, Map<string, Promise<unknown>>>();

export function markAsSnapshot(tx: Transaction): void {
  memories.set(tx, new Map());
}

/** Loads it once on a snapshot, where it can't change, and each time anywhere else. */
export function remembered<Value>({ tx }: Tenant, name: string, load: () => Promise<Value>): Promise<Value> {
  const memory = memories.get(tx);
  const value = (memory?.get(name) as Promise<Value> | undefined) ?? load();
  memory?.set(name, value);
  return value;
}
