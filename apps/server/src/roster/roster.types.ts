import { ID, InputType, ObjectType } from '@nestjs/graphql';
import type { BillingMode, RosterFact } from '@tokentab/orgs';
import type { Plan } from '@tokentab/pricing';
import { BillingModeEnum } from '../graphql/enums';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { MemberType } from '../people/member.types';

export const PlanEnum = describedEnum<Plan>('Plan', 'How a member has Claude.', {
  PRO: 'Pro.',
  MAX_5X: 'Max 5x.',
  MAX_20X: 'Max 20x.',
  TEAM_STANDARD: 'Team Standard.',
  TEAM_PREMIUM: 'Team Premium.',
  ENTERPRISE: 'Enterprise: billed by the token, with a seat fee that only the contract says.',
  API: 'No seat: billed by the token.',
});

export const FACTS = {
  TEAM: 'The team.',
  COST_CENTER: 'The cost centre.',
  PLAN: 'The plan.',
  MONTHLY_FEE: "The seat's fee, where it is not the plan's list price.",
  BILLING_OVERRIDE: 'A billing mode that wins over all evidence.',
};
const RosterFactEnum = describedEnum<RosterFact>('RosterFact', 'Something dated about a member.', FACTS);

export const FROM = 'The first day. Null is from the beginning.';
export const TO = 'The last day, included. Null is no end.';

@ObjectType('OtherSeat', { description: 'A seat with another vendor than Anthropic.' })
export class OtherSeatType {
  @Has(() => String, 'The vendor.') vendor!: string;
  @Has(() => Usd, 'Its fee for a month.') monthlyFee!: bigint;
}

@ObjectType('RosterPeriod', { description: 'Days over which nothing changes for a member.' })
export class RosterPeriodType {
  @MayHave(() => LocalDay, FROM) from!: string | null;
  @MayHave(() => LocalDay, TO) to!: string | null;
  @MayHave(() => String, 'The team.') team?: string;
  @MayHave(() => String, 'The cost centre.') costCenter?: string;
  @MayHave(() => PlanEnum, 'The plan.') plan?: Plan;
  @MayHave(() => Usd, 'The fee that the roster gives.') monthlyFee!: bigint | null;
  @MayHave(() => Usd, "The plan's list price, which applies without one.") listFee!: bigint | null;
  @MayHave(() => BillingModeEnum, FACTS.BILLING_OVERRIDE) billingOverride?: BillingMode;
  @Has(() => [OtherSeatType], "Seats with other vendors. The plan and the fee above are Anthropic's.")
  otherSeats!: OtherSeatType[];
}

@ObjectType('RosterMember', {
  description: 'What the roster says of one member, and of those merged into it.',
})
export class RosterMemberType {
  @Has(() => MemberType, 'The member.') member!: MemberType;
  @Has(() => [RosterPeriodType], 'Earliest first.') periods!: RosterPeriodType[];
  @MayHave(() => RosterPeriodType, 'The period that holds today.') current?: RosterPeriodType;
}

@InputType({
  description:
    'What holds for one member over some days, as a row of the CSV says it. What is left out stays.',
})
export class RosterRowInput {
  @MayHave(() => String, 'Who, by email. A new address makes a new member.') email?: string;
  @MayHave(() => ID, 'Who, by id, in place of an email.') memberId?: string;
  @MayHave(() => String, 'Their name.') name?: string;
  @MayHave(() => LocalDay, `${FROM} Earlier days stay as they are.`) from?: string;
  @MayHave(
    () => LocalDay,
    `${TO} What stood before resumes after it, but a row that only repeats what stands ends that. With no fact beside it, it ends all of them.`,
  )
  to?: string;
  @MayHave(() => String, 'The team, by name.') team?: string;
  @MayHave(() => String, 'The cost centre, by name.') costCenter?: string;
  @MayHave(
    () => PlanEnum,
    'The plan. Without `monthlyFee`, the same plan keeps its fee, and another costs its list price.',
  )
  plan?: Plan;
  @MayHave(
    () => String,
    "Whose seat the row is about. Left out, it is Anthropic's. Another vendor's has a fee and no plan.",
  )
  seatVendor?: string;
  @MayHave(() => Usd, "The seat's fee for a month.") monthlyFee?: bigint;
  @MayHave(() => BillingModeEnum, 'TOKEN or SUBSCRIPTION, to win over all evidence.')
  billingOverride?: BillingMode;
  @MayHave(() => [RosterFactEnum], 'Facts to take away for these days.') clear?: RosterFact[];
}

@InputType({ description: 'Changes to the roster. All of them apply, or none.' })
export class EditRosterInput {
  @Has(() => [RosterRowInput], 'The rows.') rows!: RosterRowInput[];
  @Has(() => Boolean, 'Only say what would change.', false) dryRun!: boolean;
  @Has(() => Boolean, 'Take the rows as the whole history of the members that they name.', false)
  replace!: boolean;
}
