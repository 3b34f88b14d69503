import type { BillingMode } from '@tokentab/orgs';
import type { Measure } from '@tokentab/ledger';
import type { Category } from '@tokentab/telemetry';
import type { Axis } from './axes';

/** The sums over requests that are alike in all that splits a spend. */
export interface Cell {
  readonly category: Category;
  /** All that the narration share needs of the category, and so a third as many cells. */
  readonly isNarration: boolean;
  readonly billingMode: BillingMode;
  readonly inShares: boolean;
  readonly requests: bigint;
  readonly inputTokens: bigint;
  readonly outputTokens: bigint;
  readonly cacheReadTokens: bigint;
  readonly cacheWriteTokens: bigint;
  readonly cacheWrite1hTokens: bigint;
  readonly costNanos: bigint;
  readonly reportedNanos: bigint;
  readonly unpricedRequests: bigint;
  /** Where they were summed by member. */
  readonly memberId?: number;
}

export type Part = Exclude<keyof Cell, 'memberId'>;

export const SPLITS = {
  category: 'CATEGORY',
  isNarration: 'IS_NARRATION',
  billingMode: 'BILLING_MODE',
  inShares: 'IN_SHARES',
} satisfies Partial<Record<Part, Axis>>;

export const AMOUNTS: Record<Exclude<Part, keyof typeof SPLITS>, Measure> = {
  requests: 'requests',
  inputTokens: 'input_tokens',
  outputTokens: 'output_tokens',
  cacheReadTokens: 'cache_read_tokens',
  cacheWriteTokens: 'cache_write_tokens',
  cacheWrite1hTokens: 'cache_write_1h_tokens',
  costNanos: 'cost_nanos',
  reportedNanos: 'reported_nanos',
  unpricedRequests: 'unpriced_requests',
};

export const ALL_PARTS = Object.keys({ ...SPLITS, ...AMOUNTS }) as readonly Part[];

/** The cell that cancels this one in any sum of these parts. */
export function negated(cell: Cell, parts: readonly Part[]): Cell {
  const entries = parts.map((part) => [part, typeof cell[part] === 'bigint' ? -cell[part] : cell[part]]);
  return Object.fromEntries(entries) as Cell;
}

export type CellColumns = { [Name in Part]: ArrayLike<Cell[Name]> } & { memberId?: ArrayLike<number> };

/** A row of columns. Asking it for a part that was not read throws, and so never passes for a zero. */
export class CellAt implements Cell {
  constructor(
    private readonly columns: CellColumns,
    private readonly row: number,
  ) {}

  get memberId(): number | undefined {
    return this.columns.memberId?.[this.row];
  }
  get category(): Category {
    return this.columns.category[this.row] as Category;
  }
  get isNarration(): boolean {
    return this.columns.isNarration[this.row] as boolean;
  }
  get billingMode(): BillingMode {
    return this.columns.billingMode[this.row] as BillingMode;
  }
  get inShares(): boolean {
    return this.columns.inShares[this.row] as boolean;
  }
  get requests(): bigint {
    return this.columns.requests[this.row] as bigint;
  }
  get inputTokens(): bigint {
    return this.columns.inputTokens[this.row] as bigint;
  }
  get outputTokens(): bigint {
    return this.columns.outputTokens[this.row] as bigint;
  }
  get cacheReadTokens(): bigint {
    return this.columns.cacheReadTokens[this.row] as bigint;
  }
  get cacheWriteTokens(): bigint {
    return this.columns.cacheWriteTokens[this.row] as bigint;
  }
  get cacheWrite1hTokens(): bigint {
    return this.columns.cacheWrite1hTokens[this.row] as bigint;
  }
  get costNanos(): bigint {
    return this.columns.costNanos[this.row] as bigint;
  }
  get reportedNanos(): bigint {
    return this.columns.reportedNanos[this.row] as bigint;
  }
  get unpricedRequests(): bigint {
    return this.columns.unpricedRequests[this.row] as bigint;
  }
}
