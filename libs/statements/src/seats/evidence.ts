import { loadCensus, loadRoster, NONE, type Reader, type Roster, type Seat } from '@tokentab/orgs';
import {
  addDays,
  type Day,
  type DayRange,
  groupedBy,
  mapInSlices,
  periodStartsIn,
  sumOf,
} from '@tokentab/platform';
import { ANTHROPIC, divideRounded, PLANS } from '@tokentab/pricing';
import { membersMissingCost, seatUse, type SeatUse } from '@tokentab/reports';
import { billedLines } from '../bills/lines';
import { type Evidence, IDLE_NANOS, isSeatPlan, MIN_DAYS } from './verdict';

export interface MemberEvidence extends Evidence {
  memberId: number;
  /** The roster's, on the last day. */
  team: string | undefined;
  tokenCost: bigint;
  narrationCost: bigint;
  lastRequestDay: Day | null;
}

/** A request this long before the period shows that telemetry was already on when it began. */
const LOOK_BACK_DAYS = 30;
/** After this long without a request, an average over the period would understate the use. */
const SILENT_DAYS = 14;
/** The weekdays of four weeks. A usage report has no rows for a day on which nobody worked. */
const REPORTED_DAYS = 20;

/** For each person who has a plan on the last day, or who used Claude Code in the period. */
export async function gatherEvidence(reader: Reader, period: DayRange): Promise<MemberEvidence[]> {
  const roster = await loadRoster(reader);
  const days = periodStartsIn(period, 'DAY');
  const starts = new Map(
    await mapInSlices(roster.memberIds, (id) => [id, startOfArrangement(roster, id, period)] as const),
  );
  const lookedAt = { from: addDays(period.from, -LOOK_BACK_DAYS), to: period.to };
  const uses = groupedBy(await seatUse(reader, lookedAt, period.from, starts), ({ memberId }) => memberId);
  const lacking = await membersMissingCost(reader, period);
  const report = await usageReport(reader, days.slice(-MIN_DAYS));
  const heardSince = addDays(period.to, 1 - SILENT_DAYS);

  const census = await loadCensus(reader);
  const evidence = await mapInSlices(
    new Set([...roster.memberIds, ...uses.keys()].filter((id) => census.isPerson(id))),
    (memberId): MemberEvidence | [] => {
      const own = uses.get(memberId) ?? [];
      const seats = claudeSeatsOn(roster, memberId, period.to);
      const plan = seats.map((seat) => seat.plan).find(isSeatPlan) ?? roster.on(memberId, period.to).PLAN;
      const lastRequestDay =
        own
          .map(({ lastDay }) => lastDay)
          .sort()
          .at(-1) ?? null;
      if (!plan && seats.length === 0 && (lastRequestDay ?? '') < period.from) return [];

      const pays = arrangementOn(roster, memberId, period.to) ?? arrangementSeen(own);
      // A seat holder's token-billed use, through a cloud say, would stay as it is.
      const movable = own.filter(
        ({ billingMode }) => pays === 'UNLISTED' || (billingMode === 'TOKEN') === (pays === 'TOKENS'),
      );
      const firstRequestDay = own.map(({ firstDay }) => firstDay).sort()[0] ?? '';
      const start = starts.get(memberId) ?? period.from;
      const seen = days.filter((day) => day >= start && day >= firstRequestDay).length;
      const monthly = (amount: (use: SeatUse) => bigint): bigint =>
        divideRounded(sumOf(movable, amount) * 365n, BigInt(12 * Math.max(seen, 1)));
      const reported = report.used.get(memberId);
      const tokenCost = monthly(({ costNanos }) => costNanos);
      return {
        memberId,
        team: roster.on(memberId, period.to).TEAM,
        plan,
        pays,
        fee: sumOf(seats, ({ feeNanos }) => feeNanos ?? 0n),
        days: seen,
        silent: (lastRequestDay ?? '') < heardSince,
        // A Pro or Max account is the member's own, and no organisation's report has it.
        reportedIdle:
          report.whole &&
          reported === undefined &&
          !lacking.has(memberId) &&
          (lastRequestDay ?? '') < (days.at(-MIN_DAYS) as Day) &&
          (plan === 'TEAM_STANDARD' || plan === 'TEAM_PREMIUM'
            ? report.hasSubscriptions
            : plan === 'ENTERPRISE' && report.namesPeople),
        incomplete:
          lacking.has(memberId) ||
          movable.some(({ unpricedRequests }) => unpricedRequests > 0n) ||
          // Anthropic's estimate knows no contract, so only a wide gap counts.
          (reported ?? 0n) > 2n * tokenCost + IDLE_NANOS,
        tokenCost,
        narrationCost: monthly(({ narrationNanos }) => narrationNanos),
        lastRequestDay,
      };
    },
  );
  return evidence.flat();
}

const claudeSeatsOn = (roster: Roster, memberId: number, day: Day): Seat[] =>
  roster.seatsOn(memberId, day).filter(({ vendor }) => vendor === ANTHROPIC);

function arrangementOn(roster: Roster, memberId: number, day: Day): Evidence['pays'] | undefined {
  const { PLAN: plan, BILLING_OVERRIDE: override } = roster.on(memberId, day);
  if (override === 'TOKEN') return 'TOKENS';
  if (claudeSeatsOn(roster, memberId, day).some((seat) => !seat.plan || isSeatPlan(seat.plan))) return 'SEAT';
  return plan && PLANS[plan].tokenBilled ? 'TOKENS' : undefined;
}

/** Without a plan in the roster, only a member whose use is all billed by the token has a known cost. */
function arrangementSeen(uses: SeatUse[]): Evidence['pays'] {
  const counted = uses.filter(({ costNanos }) => costNanos > 0n);
  return counted.length > 0 && counted.every(({ billingMode }) => billingMode === 'TOKEN')
    ? 'TOKENS'
    : 'UNLISTED';
}

/** Use from before the last move between a seat and tokens says little about now. */
function startOfArrangement(roster: Roster, memberId: number, period: DayRange): Day {
  const stretches = roster.stretchesIn(memberId, period);
  const seated = stretches.map(({ from }) => arrangementOn(roster, memberId, from) === 'SEAT');
  return (stretches[seated.lastIndexOf(!seated.at(-1)) + 1] as DayRange).from;
}

async function usageReport(
  reader: Reader,
  days: Day[],
): Promise<{ whole: boolean; hasSubscriptions: boolean; namesPeople: boolean; used: Map<number, bigint> }> {
  const lines = await billedLines(reader, { from: days[0] as Day, to: days.at(-1) as Day }, 'USAGE_REPORT');
  const byMember = [...groupedBy(lines, ({ memberId }) => memberId)];
  return {
    whole: new Set(lines.map(({ utcDay }) => utcDay)).size >= REPORTED_DAYS,
    hasSubscriptions: lines.some(({ charge }) => charge === 'SUBSCRIPTION_VALUE'),
    // One with API keys alone has left out those who sign in.
    namesPeople: lines.some(({ memberId }) => memberId !== NONE),
    used: new Map(byMember.map(([id, own]) => [id, sumOf(own, ({ amountNanos }) => amountNanos)])),
  };
}
