import type { Day } from '@tokentab/platform';
import { NANOS_PER_CENT, nanosToCents, type Plan } from '@tokentab/pricing';
import type { MemberEvidence } from './evidence';
import { type Allowance, allowanceOf } from './quota';
import type { ReportedQuota } from './reported-quota';
import { judge, MIN_DAYS, type Verdict } from './verdict';
import { explain } from './wording';

export interface Answer {
  monthlyTokenCost: bigint | null;
  verdict: Verdict;
  yearlySaving: bigint;
}

export interface SeatOnOffer {
  seatPlan: Plan;
  seatFee: bigint;
}

/** One member's advice. Its sentences are made when they are read, since for thousands they would fill the memory. */
export class MemberAdvice implements Answer {
  readonly monthlyTokenCost: bigint | null;
  readonly verdict: Verdict;
  readonly yearlySaving: bigint;
  readonly withoutNarration: Answer;

  constructor(
    readonly member: { id: number; label: string },
    private readonly evidence: MemberEvidence,
    private readonly seat: SeatOnOffer,
    private readonly quota?: ReportedQuota,
  ) {
    const answer = this.answerAt(evidence.tokenCost);
    this.monthlyTokenCost = answer.monthlyTokenCost;
    this.verdict = answer.verdict;
    this.yearlySaving = answer.yearlySaving;
    this.withoutNarration = this.answerAt(evidence.tokenCost - evidence.narrationCost);
  }

  get plan(): Plan | null {
    return this.evidence.plan ?? null;
  }

  get rosteredTeam(): string | undefined {
    return this.evidence.team;
  }

  get monthlyFee(): bigint {
    return this.evidence.fee;
  }

  get days(): number {
    return this.evidence.days;
  }

  get lastRequestDay(): Day | null {
    return this.evidence.lastRequestDay;
  }

  get changesWithoutNarration(): boolean {
    return this.withoutNarration.verdict !== this.verdict;
  }

  get summary(): string {
    return explain(this, this.evidence, this.seat);
  }

  get allowance(): Allowance {
    return allowanceOf(this.quota);
  }

  private answerAt(nanos: bigint): Answer {
    const { evidence, seat } = this;
    const tokenCost = nanosToCents(nanos) * NANOS_PER_CENT;
    const { verdict, monthlySaving } = judge(evidence, tokenCost, seat.seatFee);
    const known = evidence.days >= MIN_DAYS && !evidence.silent;
    return { monthlyTokenCost: known ? tokenCost : null, verdict, yearlySaving: 12n * monthlySaving };
  }
}
