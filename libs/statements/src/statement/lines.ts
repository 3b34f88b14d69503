import type { Rows } from '@tokentab/platform';
import type { Month } from '../months';

/** What follows from the roster and the telemetry. */
export const MEASURED = ['seatFee', 'tokenBilled', 'subscriptionValue', 'unknownBilling'] as const;
export const FIGURES = [...MEASURED, 'seatBillDifference', 'tokenBillDifference', 'otherCharges'] as const;
export const CASH = [
  'seatFee',
  'tokenBilled',
  'seatBillDifference',
  'tokenBillDifference',
  'otherCharges',
] as const;

export type Figure = (typeof FIGURES)[number];
export type CashFigure = (typeof CASH)[number];
export type Figures = Record<Figure, bigint>;

/** Whom a cost is charged to, and by whom. 0 is nobody, no team or no cost centre. */
export interface Payer {
  memberId: number;
  teamId: number;
  costCenterId: number;
  /** Empty in the months that were closed before statements had vendors. */
  vendor: string;
}

export interface Line extends Payer {
  /** Of a typed charge, which has a line to itself. */
  chargeId?: number;
  /** When the cost arose. In a later month's statement, the line is an adjustment. */
  forMonth: Month;
  /** Of an adjustment. */
  causes?: Rows.AdjustmentCause[];
  cents: Figures;
}

export const keyOf = ({
  memberId,
  teamId,
  costCenterId,
  vendor,
  chargeId,
}: Payer & Pick<Line, 'chargeId'>): string =>
  `${memberId} ${teamId} ${costCenterId} ${chargeId ?? 0} ${vendor}`;

export const byPayer = (a: Payer, b: Payer): number =>
  a.memberId - b.memberId ||
  a.teamId - b.teamId ||
  a.costCenterId - b.costCenterId ||
  Number(a.vendor > b.vendor) - Number(a.vendor < b.vendor);

export const noFigures = (): Figures => ({
  seatFee: 0n,
  tokenBilled: 0n,
  subscriptionValue: 0n,
  unknownBilling: 0n,
  seatBillDifference: 0n,
  tokenBillDifference: 0n,
  otherCharges: 0n,
});

export function lineFor(
  { memberId, teamId, costCenterId, vendor }: Payer,
  forMonth: Month,
  cents: Partial<Figures> = {},
): Line {
  return { memberId, teamId, costCenterId, vendor, forMonth, cents: Object.assign(noFigures(), cents) };
}

export function addTo(sum: Figures, part: Figures, sign = 1n): void {
  for (const figure of FIGURES) if (part[figure] !== 0n) sum[figure] += sign * part[figure];
}

export const cashOf = (cents: Figures): bigint => CASH.reduce((sum, figure) => sum + cents[figure], 0n);

/** Adds some lines to others of the same month, or takes them away, so that each payer still has one. It changes `lines`. */
export function combine(lines: Line[], others: Line[], sign = 1n): Line[] {
  if (others.length === 0) return lines;
  const byKey = new Map(lines.map((line) => [keyOf(line), line]));
  for (const other of others) {
    const line = byKey.get(keyOf(other)) ?? { ...lineFor(other, other.forMonth), chargeId: other.chargeId };
    addTo(line.cents, other.cents, sign);
    byKey.set(keyOf(other), line);
  }
  return [...byKey.values()];
}
