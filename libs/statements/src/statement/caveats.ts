import { countOf } from '@tokentab/platform';
import type { Accrual } from './accruals';

const WORDING = {
  SEAT_WITHOUT_FEE: (members) => `${members} had an Enterprise seat with no monthly_fee, which counts as 0.`,
  SEAT_NOT_IN_ROSTER: (members) =>
    `${members} used a subscription, but the roster has no seat for them, so no fee is charged.`,
  UNKNOWN_BILLING: (members) =>
    `Nothing says how the use of ${members} was paid, so it is not in the cash. Give them a plan.`,
  UNPRICED_REQUESTS: (members) =>
    `${members} used a model with no price, which counts at the client's own figure, or 0.`,
  HELD_REQUESTS: (members) =>
    `Requests of ${members} can't be true, and are held back. Admit or drop them in Data health.`,
  FAILED_BATCHES: () =>
    'Some telemetry was acknowledged and could not be written. Data health lists the batches.',
  REFUSED_EXPORTS: () =>
    'Some telemetry was refused during this month, and may be missing. Data health lists the causes.',
} satisfies Record<string, (members: string) => string>;

/** A reason why a statement's cash may be too low. It holds ids alone, since it is frozen with the statement. */
export interface Caveat {
  kind: keyof typeof WORDING;
  memberIds: number[];
}

export function caveatsOf(
  accruals: Accrual[],
  held: { memberId: number }[],
  { failedBatches, refusals }: Record<'failedBatches' | 'refusals', number>,
): Caveat[] {
  const seated = new Set(accruals.filter(({ seat }) => seat).map(({ memberId }) => memberId));
  const about = (kind: Caveat['kind'], concerns: (accrual: Accrual) => boolean): Caveat[] =>
    naming(kind, accruals.filter(concerns));
  return [
    ...about('SEAT_WITHOUT_FEE', ({ seat }) => seat === 'WITHOUT_FEE'),
    ...about(
      'SEAT_NOT_IN_ROSTER',
      ({ memberId, nanos }) => nanos.subscriptionValue > 0n && !seated.has(memberId),
    ),
    ...about('UNKNOWN_BILLING', ({ nanos }) => nanos.unknownBilling > 0n),
    ...about('UNPRICED_REQUESTS', ({ hasUnpriced }) => hasUnpriced),
    ...naming('HELD_REQUESTS', held),
    ...(failedBatches > 0 ? [{ kind: 'FAILED_BATCHES' as const, memberIds: [] }] : []),
    ...(refusals > 0 ? [{ kind: 'REFUSED_EXPORTS' as const, memberIds: [] }] : []),
  ];
}

function naming(kind: Caveat['kind'], rows: { memberId: number }[]): Caveat[] {
  const memberIds = [...new Set(rows.map(({ memberId }) => memberId))].sort((a, b) => a - b);
  return memberIds.length > 0 ? [{ kind, memberIds }] : [];
}

export const caveatSummary = ({ kind, memberIds }: Caveat): string =>
  WORDING[kind](countOf(memberIds.length, 'member'));
