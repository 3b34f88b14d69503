import { setTimeout as sleep } from 'node:timers/promises';

interface Waiter<Item> {
  item: Item;
  resolve(): void;
  reject(error: unknown): void;
}

/** Commits items in groups. A lone item goes at once, and each commit takes whoever arrived since the one before. */
export class GroupCommit<Item> {
  private readonly waiting: Waiter<Item>[] = [];
  private committing = false;

  constructor(
    private readonly commit: (items: Item[]) => Promise<unknown>,
    private readonly limit: { weight: number; weigh(item: Item): number },
    /** A pause after a commit that several shared. More are then likely, and a commit costs more than an item. */
    private readonly gatherMs = 0,
  ) {}

  /** Resolves once the item is durable. */
  add(item: Item): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.committing) return;
      this.committing = true;
      // Lets the rest of this turn's sockets be read first.
      setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const group = this.nextGroup();
      const isFull = this.waiting.length > 0;
      try {
        await this.commit(group.map(({ item }) => item));
        for (const waiter of group) waiter.resolve();
        if (this.gatherMs > 0 && group.length > 1 && !isFull) await sleep(this.gatherMs);
      } catch (error) {
        // Those behind would meet the same fault, and a quick refusal leaves them time to try again.
        for (const waiter of [...group, ...this.waiting.splice(0)]) waiter.reject(error);
      }
    }
    this.committing = false;
  }

  private nextGroup(): Waiter<Item>[] {
    let weight = 0;
    let count = 0;
    for (const { item } of this.waiting) {
      if (weight >= this.limit.weight) break;
      weight += this.limit.weigh(item);
      count++;
    }
    return this.waiting.splice(0, count);
  }
}
