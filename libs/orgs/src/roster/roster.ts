import { type Day, type DayRange, slicesOf, type Tenant } from '@tokentab/platform';
import { ANTHROPIC, type Plan, PLANS } from '@tokentab/pricing';
import { loadMerges, type Merges } from '../merges';
import { type Entry, loadEntries, rosteredIds, ROSTER_FACTS } from './entries';
import { joinAlike, stretchesOf } from './timeline';

/** What the roster says of a member on one day. */
export interface Standing {
  TEAM?: string;
  COST_CENTER?: string;
  PLAN?: Plan;
  /** In nano-dollars. */
  MONTHLY_FEE?: string;
  BILLING_OVERRIDE?: 'TOKEN' | 'SUBSCRIPTION';
  /** With other vendors than Anthropic, whose seat the plan and the fee are about. */
  otherSeats?: { vendor: string; fee: string }[];
}

export interface Seat {
  vendor: string;
  plan: Plan | undefined;
  /** Null where neither the roster nor the list has one. */
  feeNanos: bigint | null;
}

interface Listed {
  /** The member's own entries, then those of each that was merged into it. */
  holders: Entry[][];
  /** Requests come in runs of one day. */
  last?: { day: Day; standing: Standing };
}

const HOLDERS_AT_ONCE = 2000;
const UNLISTED: Standing = {};

/** The roster as merges leave it. Entries stay with the member they were made for, so a merge can be undone. */
export class Roster {
  private readonly members = new Map<number, Listed>();

  constructor(private readonly merges: Merges) {}

  add(holderId: number, own: Entry[]): void {
    const memberId = this.merges.personOf(holderId);
    const others = this.members.get(memberId)?.holders ?? [];
    this.members.set(memberId, { holders: holderId === memberId ? [own, ...others] : [...others, own] });
  }

  get memberIds(): number[] {
    return [...this.members.keys()];
  }

  /** The member's own entries win over those of members merged into it. */
  on(memberId: number, day: Day): Standing {
    const listed = this.members.get(memberId);
    if (!listed) return UNLISTED;
    if (listed.last?.day !== day) listed.last = { day, standing: standingOn(listed.holders, day) };
    return listed.last.standing;
  }

  /** A merge cancels no seat: two addresses with a seat each are still paid for twice. */
  seatsOn(memberId: number, day: Day): Seat[] {
    return (this.members.get(memberId)?.holders ?? []).flatMap((own) => seatsOf(standingOn([own], day)));
  }

  /** Cuts a range wherever one of the member's entries starts or ends. */
  stretchesIn(memberId: number, range: DayRange): DayRange[] {
    const cuts = (this.members.get(memberId)?.holders.flat() ?? [])
      .filter(({ from, to }) => from <= range.to && to >= range.from && (from > range.from || to < range.to))
      .map(({ from, to }) => ({
        from: from > range.from ? from : range.from,
        to: to < range.to ? to : range.to,
      }));
    return cuts.length === 0 ? [range] : stretchesOf([range, ...cuts]);
  }

  /** The stretches of days over which nothing changes for the member, in order. */
  periodsOf(memberId: number): (DayRange & Standing)[] {
    const entries = this.members.get(memberId)?.holders.flat() ?? [];
    const periods = stretchesOf(entries).map((days) => ({ ...days, ...this.on(memberId, days.from) }));
    const said = (period: Standing): unknown[] => [
      ...ROSTER_FACTS.map((fact) => period[fact]),
      period.otherSeats,
    ];
    return joinAlike(periods, (period) => JSON.stringify(said(period))).filter((period) =>
      said(period).some((value) => value !== undefined),
    );
  }
}

export function seatsOf({ PLAN: plan, MONTHLY_FEE: fee, otherSeats = [] }: Standing): Seat[] {
  const others = otherSeats.map((seat) => ({
    vendor: seat.vendor,
    plan: undefined,
    feeNanos: BigInt(seat.fee),
  }));
  if (fee !== undefined) return [{ vendor: ANTHROPIC, plan, feeNanos: BigInt(fee) }, ...others];
  return plan && plan !== 'API'
    ? [{ vendor: ANTHROPIC, plan, feeNanos: PLANS[plan].listFeeNanos }, ...others]
    : others;
}

/** How the roster says that a member's use of one vendor is paid. A seat says nothing of another vendor's. */
export function rosteredMode(
  { PLAN: plan, otherSeats }: Standing,
  vendor: string,
): 'TOKEN' | 'SUBSCRIPTION' | undefined {
  if (vendor === ANTHROPIC) return plan && (PLANS[plan].tokenBilled ? 'TOKEN' : 'SUBSCRIPTION');
  return otherSeats?.some((seat) => seat.vendor === vendor) ? 'SUBSCRIPTION' : undefined;
}

export function standingOn(holders: Entry[][], day: Day): Standing {
  const standing: Standing = {};
  for (const entries of holders) {
    for (const { fact, vendor, from, to, value } of entries) {
      if (day < from || to < day) continue;
      if (vendor) (standing.otherSeats ??= []).push({ vendor, fee: value });
      else (standing as Record<string, unknown>)[fact] ??= value;
    }
  }
  return standing;
}

/** The whole roster, or only what bears on some members, who may have been merged since. */
export async function loadRoster(tenant: Tenant, memberIds?: number[], known?: Merges): Promise<Roster> {
  const merges = known ?? (await loadMerges(tenant));
  const holderIds = memberIds
    ? [...new Set(memberIds)].flatMap((id) => merges.idsOf(id))
    : await rosteredIds(tenant);
  const roster = new Roster(merges);
  for (const some of slicesOf(
    [...new Set(holderIds)].sort((a, b) => a - b),
    HOLDERS_AT_ONCE,
  ))
    for (const [holderId, own] of await loadEntries(tenant, some)) roster.add(holderId, own);
  return roster;
}
