import { ALWAYS, isEmail, MAX_FEE_NANOS, type RosterRow, type Standing } from '@tokentab/orgs';
import { checkedName, type DayRange, Refusal } from '@tokentab/platform';
import { PLANS } from '@tokentab/pricing';
import { idFrom } from '../ids';
import type { RosterPeriodType, RosterRowInput } from './roster.types';

/** In the API, an open end is null. */
export const openEnded = ({ from, to }: DayRange): { from: string | null; to: string | null } => ({
  from: from === ALWAYS.from ? null : from,
  to: to === ALWAYS.to ? null : to,
});

export const daysFrom = ({ from = ALWAYS.from, to = ALWAYS.to }: Partial<DayRange>): DayRange => ({
  from,
  to,
});

export function periodOf(period: DayRange & Standing): RosterPeriodType {
  return {
    ...openEnded(period),
    team: period.TEAM,
    costCenter: period.COST_CENTER,
    plan: period.PLAN,
    monthlyFee: period.MONTHLY_FEE === undefined ? null : BigInt(period.MONTHLY_FEE),
    listFee: period.PLAN ? PLANS[period.PLAN].listFeeNanos : null,
    billingOverride: period.BILLING_OVERRIDE,
    otherSeats: (period.otherSeats ?? []).map(({ vendor, fee }) => ({ vendor, monthlyFee: BigInt(fee) })),
  };
}

/** A refusal names the field at fault. It names the row too, where there are several. */
export function rowFrom(input: RosterRowInput, index: number, rows: RosterRowInput[]): RosterRow {
  const place = `Row ${index + 1}`;
  const refuse = (field: string | undefined, message: string): never => {
    throw new Refusal('BAD_USER_INPUT', rows.length > 1 ? `${place}: ${message}` : message, field);
  };
  const named = (field: 'name' | 'team' | 'costCenter' | 'seatVendor'): string | undefined => {
    try {
      return input[field] === undefined ? undefined : checkedName(input[field], field);
    } catch (error) {
      if (error instanceof Refusal) refuse(field, error.message);
      throw error;
    }
  };
  const { memberId, monthlyFee = 0n } = input;
  const email = input.email?.trim().toLowerCase();
  const { from, to } = daysFrom(input);
  if ((email === undefined) === (memberId === undefined)) refuse('email', 'Give either email or memberId.');
  if (email !== undefined && !isEmail(email)) refuse('email', `"${input.email}" is not an email address.`);
  if (to < from) refuse('to', `The last day (${to}) is before the first (${from}).`);
  if (monthlyFee < 0n || monthlyFee > MAX_FEE_NANOS)
    refuse('monthlyFee', 'The fee must be from $0 to $1,000,000 a month.');
  if (input.billingOverride === 'UNKNOWN')
    refuse('billingOverride', 'An override is TOKEN or SUBSCRIPTION. To have none, clear it.');

  const facts: RosterRow['facts'] = {
    TEAM: named('team'),
    COST_CENTER: named('costCenter'),
    PLAN: input.plan,
    MONTHLY_FEE: input.monthlyFee?.toString(),
    BILLING_OVERRIDE: input.billingOverride,
  };
  for (const fact of input.clear ?? []) {
    if (typeof facts[fact] === 'string') refuse('clear', `${fact} is both given and cleared.`);
    facts[fact] = null;
  }
  return {
    place,
    who: email ?? idFrom(memberId ?? ''),
    name: named('name'),
    vendor: named('seatVendor'),
    from,
    to,
    facts,
  };
}
