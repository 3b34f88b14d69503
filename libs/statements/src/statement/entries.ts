import { labelNames, memberLabels, type Reader } from '@tokentab/orgs';
import { groupInSlices, mapInSlices, type Rows, sortInSlices, sumOf } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { Withheld } from '@tokentab/reports';
import { chargesById } from '../bills/charges';
import { type Month } from '../months';
import type { Disclosed } from './disclose';
import { CASH, type CashFigure, type Line } from './lines';
import { statementRows } from './rows';

/** One amount of cash, with its label. A statement's entries add up to its cash. */
export interface Entry {
  /** `ALL` is a group's cash, where aggregate-only mode shows no parts. */
  kind: (typeof LABELS)[CashFigure][0] | 'ALL';
  description: string;
  isRecurring: boolean;
  vendor: string | null;
  forMonth: Month;
  causes: Rows.AdjustmentCause[];
  member?: string;
  team?: string;
  costCenter?: string;
  amount: bigint;
}

const LABELS = {
  seatFee: ['SEAT_FEE', "Seats, at the roster's fees"],
  tokenBilled: ['TOKEN_BILLED', 'Tokens, as measured'],
  seatBillDifference: ['SEAT_BILL_DIFFERENCE', "Seats: billed, less the roster's fees"],
  tokenBillDifference: ['TOKEN_BILL_DIFFERENCE', 'Tokens: billed, less measured'],
  otherCharges: ['CHARGE', 'A charge'],
} as const;

/** By vendor and kind, and by `PAYER` also by member, team and cost centre. The month's own come before adjustments. */
export async function entriesOf(
  reader: Reader,
  statement: Disclosed,
  by: 'PAYER' | 'VENDOR',
): Promise<Entry[]> {
  if (statement.byTeamOnly) return entriesOfGroups(reader, statement, by === 'PAYER' ? 'TEAM' : 'VENDOR');
  const { month, lines } = statement;
  const charges = await chargesById(reader);
  const members = await memberLabels(
    reader,
    by === 'PAYER' ? [...new Set(lines.map(({ memberId }) => memberId))] : [],
  );
  const [teams, costCenters] = [await labelNames(reader, 'TEAM'), await labelNames(reader, 'COST_CENTER')];
  const placeOf = (line: Line): string =>
    [
      line.forMonth === month ? '' : line.forMonth,
      line.vendor.toLowerCase(),
      String(line.chargeId ?? 0).padStart(10),
    ].join('\0');
  const groups = await groupInSlices(
    lines,
    (line) =>
      placeOf(line) + (by === 'PAYER' ? `\0${line.memberId} ${line.teamId} ${line.costCenterId}` : ''),
  );
  const sorted = await sortInSlices([...groups], ([a], [b]) => (a < b ? -1 : 1));

  const entries = await mapInSlices(sorted, ([, own]) => {
    const { vendor, forMonth, chargeId = 0, memberId, teamId, costCenterId } = own[0] as Line;
    const charge = charges.get(chargeId);
    return CASH.flatMap((figure): Entry | [] => {
      const amount = sumOf(own, ({ cents }) => cents[figure]) * NANOS_PER_CENT;
      if (amount === 0n) return [];
      return {
        kind: LABELS[figure][0],
        description: charge?.name ?? LABELS[figure][1],
        isRecurring: charge ? charge.firstMonth !== charge.lastMonth : figure === 'seatFee',
        vendor: vendor || null,
        forMonth,
        causes: [...new Set(own.flatMap(({ cents, causes = [] }) => (cents[figure] ? causes : [])))].sort(),
        ...(by === 'PAYER' && {
          member: members.get(memberId),
          team: teams.get(teamId),
          costCenter: costCenters.get(costCenterId),
        }),
        amount,
      };
    });
  });
  return entries.flat();
}

/** A team's part at one vendor, or of one kind, can be one person's. So each group has its cash alone. */
async function entriesOfGroups(
  reader: Reader,
  statement: Disclosed,
  by: 'TEAM' | 'VENDOR',
): Promise<Entry[]> {
  const rows = await statementRows(reader, statement, [by]);
  return rows.flatMap(({ team, vendor, other, total, adjustment, adjustedMonths, adjustmentCauses }) => {
    if (total.cash instanceof Withheld) throw total.cash;
    const [adjusted] = adjustedMonths;
    const apart = adjustment?.cash;
    const corrected = adjustedMonths.length === 1 && typeof apart === 'bigint' ? apart : 0n;
    const entry = {
      kind: 'ALL',
      description: `Seats, tokens and other charges${other ? ' of groups that are too small to show' : ''}`,
      isRecurring: false,
      vendor,
      team: other && by === 'TEAM' ? '(other)' : team?.name,
    } as const;
    return [
      { ...entry, forMonth: statement.month, causes: [], amount: total.cash - corrected },
      { ...entry, forMonth: adjusted as Month, causes: adjustmentCauses, amount: corrected },
    ].filter(({ amount }) => amount !== 0n);
  });
}
