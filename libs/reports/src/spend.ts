import type { BillingMode } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';
import { OVERHEAD_CATEGORIES } from '@tokentab/telemetry';
import { type Cell, negated, type Part } from './cell';
import type { SpendPortion, Split } from './privacy/splits';
import { WITHHELD } from './privacy/withheld';

/** Null, not 0, where there is nothing to divide by. */
export function ratio(part: bigint | number, whole: bigint | number): number | null {
  return Number(whole) === 0 ? null : Number(part) / Number(whole);
}

const allTokens = (cell: Cell): bigint =>
  cell.inputTokens + cell.outputTokens + cell.cacheReadTokens + cell.cacheWriteTokens;

/** In twentieths: input ×1, cache read ×0.1, cache write ×1.25 (one-hour ×2), output ×5. */
const weightedTokens = (cell: Cell): bigint =>
  cell.inputTokens * 20n +
  cell.cacheReadTokens * 2n +
  cell.cacheWriteTokens * 25n +
  cell.cacheWrite1hTokens * 15n +
  cell.outputTokens * 100n;

/** In aggregate-only mode: who is behind a spend, and which of its splits may be shown. */
interface Guard {
  portions: SpendPortion[];
  shown: readonly Split[];
}

function shown<Value>(isShown: boolean, value: Value): Value {
  if (!isShown) throw WITHHELD;
  return value;
}

/** A part of the requests that count in shares. A figure that is withheld throws. */
export class Share {
  private readonly whole: Cell[];
  private readonly partCells: Cell[];

  constructor(
    cells: Cell[],
    isPart: (cell: Cell) => boolean,
    private readonly shows = { part: true, ratios: true },
  ) {
    this.whole = cells.filter(({ inShares }) => inShares);
    this.partCells = this.whole.filter(isPart);
  }

  /** Its own splits are not judged, so it is for the service's own work. */
  get spend(): Spend {
    return new Spend(this.part);
  }
  get cost(): bigint {
    return sumOf(this.part, (cell) => cell.costNanos);
  }
  /** The cost that it is a share of. */
  get wholeCost(): bigint {
    return shown(
      this.shows.ratios,
      sumOf(this.whole, (cell) => cell.costNanos),
    );
  }
  get requests(): bigint {
    return sumOf(this.part, (cell) => cell.requests);
  }
  get ofCost(): number | null {
    return this.of((cell) => cell.costNanos);
  }
  get ofRequests(): number | null {
    return this.of((cell) => cell.requests);
  }
  get ofTokens(): number | null {
    return this.of(allTokens);
  }
  get ofWeightedTokens(): number | null {
    return this.of(weightedTokens);
  }
  get ofCacheReads(): number | null {
    return this.of((cell) => cell.cacheReadTokens);
  }

  private get part(): Cell[] {
    return shown(this.shows.part, this.partCells);
  }

  private of(amount: (cell: Cell) => bigint): number | null {
    const part = sumOf(this.part, amount);
    return shown(this.shows.ratios || part === 0n, ratio(part, sumOf(this.whole, amount)));
  }
}

/** Every figure of a set of requests, worked out when asked for. Money is in nano-dollars. A split that is withheld throws. */
export class Spend {
  constructor(
    readonly cells: Cell[] = [],
    private readonly guard?: Guard,
  ) {}

  /** It shows what all of them do. */
  static of(parts: Spend[]): Spend {
    const guards = parts.flatMap(({ guard }) => guard ?? []);
    const guard = guards[0] && {
      portions: guards.flatMap(({ portions }) => portions),
      shown: guards[0].shown.filter((split) => guards.every((other) => other.shown.includes(split))),
    };
    return new Spend(
      parts.flatMap(({ cells }) => cells),
      guard,
    );
  }

  /** Who is behind it. It must have been read in aggregate-only mode, or by member. */
  get portions(): SpendPortion[] {
    return this.guard?.portions ?? this.cells.flatMap(portionsIn);
  }

  get requests(): bigint {
    return sumOf(this.cells, (cell) => cell.requests);
  }
  get inputTokens(): bigint {
    return sumOf(this.cells, (cell) => cell.inputTokens);
  }
  get outputTokens(): bigint {
    return sumOf(this.cells, (cell) => cell.outputTokens);
  }
  get cacheReadTokens(): bigint {
    return sumOf(this.cells, (cell) => cell.cacheReadTokens);
  }
  get cacheWriteTokens(): bigint {
    return sumOf(this.cells, (cell) => cell.cacheWriteTokens);
  }
  /** All that was sent to the model, cached or not. */
  get contextTokens(): bigint {
    return this.inputTokens + this.cacheReadTokens + this.cacheWriteTokens;
  }
  get cost(): bigint {
    return sumOf(this.cells, (cell) => cell.costNanos);
  }
  get reportedCost(): bigint {
    return sumOf(this.cells, (cell) => cell.reportedNanos);
  }
  get unpricedRequests(): bigint {
    return shown(
      this.shows('unpriced'),
      sumOf(this.cells, (cell) => cell.unpricedRequests),
    );
  }
  get tokenBilledCost(): bigint {
    return this.costBilledAs('TOKEN', 'tokenBilled');
  }
  get subscriptionValue(): bigint {
    return this.costBilledAs('SUBSCRIPTION', 'subscription');
  }
  get unknownBillingCost(): bigint {
    return this.costBilledAs('UNKNOWN', 'unknownBilling');
  }
  get narration(): Share {
    return this.share('narration', ({ isNarration }) => isNarration);
  }
  get overhead(): Share {
    return this.share('overhead', ({ category }) => OVERHEAD_CATEGORIES.includes(category));
  }
  get mainThread(): Share {
    return this.share('mainThread', ({ category }) => category === 'MAIN');
  }

  shows(split: Split): boolean {
    return this.guard?.shown.includes(split) ?? true;
  }

  showing(splits: readonly Split[]): Spend {
    return new Spend(this.cells, this.guard && { ...this.guard, shown: splits });
  }

  where(test: (alike: Pick<Cell, 'category' | 'billingMode' | 'inShares'>) => boolean): Spend {
    const guard = this.guard && { portions: this.guard.portions.filter(test), shown: [] };
    return new Spend(this.cells.filter(test), guard);
  }

  /** What is left without some of it. `parts` are those that were read. */
  less(some: Spend, parts: readonly Part[]): Spend {
    return new Spend([...this.cells, ...some.cells.map((cell) => negated(cell, parts))]);
  }

  private share(split: Split, isPart: (cell: Cell) => boolean): Share {
    return new Share(
      this.cells,
      isPart,
      this.guard && { part: this.shows(split), ratios: this.shows('ratios') },
    );
  }

  private costBilledAs(mode: BillingMode, split: Split): bigint {
    return shown(
      this.shows(split),
      sumOf(this.cells, (cell) => (cell.billingMode === mode ? cell.costNanos : 0n)),
    );
  }
}

function portionsIn({
  memberId,
  category,
  billingMode,
  inShares,
  requests,
  unpricedRequests,
}: Cell): SpendPortion[] {
  if (memberId === undefined) throw new Error('This spend was not read by member.');
  const priced = new Set([unpricedRequests === 0n, unpricedRequests < requests]);
  return [...priced].map((each) => ({
    memberIds: [memberId],
    category,
    billingMode,
    inShares,
    priced: each,
  }));
}
