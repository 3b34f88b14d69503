import {
  ALWAYS,
  isEmail,
  MAX_FEE_NANOS,
  type RosterOutcome,
  type RosterRow,
  type Standing,
} from '@tokentab/orgs';
import { checkedName, type DayRange, Refusal } from '@tokentab/platform';
import { PLANS } from '@tokentab/pricing';
import { idFrom } from '../../ids';
import type { RosterOutcomeType, RosterPeriodType, RosterRowInput } from './roster.types';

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
  };
}

export function outcomeOf(
  { people, newMembers, changes }: RosterOutcome,
  dryRun: boolean,
): RosterOutcomeType {
  return {
    dryRun,
    people,
    newMembers,
    changes: changes.map(({ member, fact, before, after, ...days }) => ({
      member,
      fact,
      ...openEnded(days),
      before,
      after,
    })),
  };
}

export function rowFrom(input: RosterRowInput, index: number): RosterRow {
  const place = `Row ${index + 1}`;
  const check = (holds: boolean, otherwise: string): void => {
    if (!holds) throw new Refusal('BAD_USER_INPUT', `${place}: ${otherwise}`);
  };
  const named = (field: 'name' | 'team' | 'costCenter'): string | undefined =>
    input[field] === undefined ? undefined : checkedName(input[field], `${place}: ${field}`);
  const { memberId, monthlyFee = 0n } = input;
  const email = input.email?.trim().toLowerCase();
  check((email === undefined) !== (memberId === undefined), 'give either email or memberId.');
  check(email === undefined || isEmail(email), `"${input.email}" is not an email address.`);
  check(monthlyFee >= 0n && monthlyFee <= MAX_FEE_NANOS, 'monthlyFee must be from 0 to 1,000,000.');
  check(input.billingOverride !== 'UNKNOWN', 'an override is TOKEN or SUBSCRIPTION. To have none, clear it.');

  const facts: RosterRow['facts'] = {
    TEAM: named('team'),
    COST_CENTER: named('costCenter'),
    PLAN: input.plan,
    MONTHLY_FEE: input.monthlyFee?.toString(),
    BILLING_OVERRIDE: input.billingOverride,
  };
  for (const fact of input.clear ?? []) {
    check(typeof facts[fact] !== 'string', `${fact} is both given and cleared.`);
    facts[fact] = null;
  }
  return { place, who: email ?? idFrom(memberId ?? ''), name: named('name'), ...daysFrom(input), facts };
}
