import { Int, ObjectType } from '@nestjs/graphql';
import type { RosterChange } from '@tokentab/orgs';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { FACTS, FROM, TO } from './roster.types';

const OTHER_VENDOR = "The seat's vendor, where that is not Anthropic.";

const RosterFieldEnum = describedEnum<RosterChange['fact']>('RosterField', 'What a roster can change.', {
  ...FACTS,
  NAME: "The member's name, which has no dates.",
});

@ObjectType('RosterChange', { description: 'One fact of one member, changed over some days.' })
export class RosterChangeType {
  @Has(() => String, "The member's label.") member!: string;
  @Has(() => RosterFieldEnum, 'What changed.') fact!: RosterChange['fact'];
  @MayHave(() => String, OTHER_VENDOR) vendor?: string;
  @MayHave(() => LocalDay, FROM) from!: string | null;
  @MayHave(() => LocalDay, TO) to!: string | null;
  @MayHave(() => String, 'The old value.') before!: string | null;
  @MayHave(() => String, 'The new value.') after!: string | null;
}

@ObjectType('SeatCharge', { description: 'What a seat costs, and whom.' })
export class SeatChargeType {
  @MayHave(() => Usd, 'Null where neither the roster nor the list has one.') monthlyFee!: bigint | null;
  @MayHave(() => String, "The roster's team.") team!: string | null;
  @MayHave(() => String, "The roster's cost centre.") costCenter!: string | null;
}

@ObjectType('SeatChange', {
  description: "Days on which an edit changes what a member's seat costs, or whom.",
})
export class SeatChangeType {
  @Has(() => String, "The member's label.") member!: string;
  @MayHave(() => LocalDay, FROM) from!: string | null;
  @MayHave(() => LocalDay, TO) to!: string | null;
  @MayHave(() => String, OTHER_VENDOR) vendor?: string;
  @MayHave(() => SeatChargeType, 'Null is no seat.') before!: SeatChargeType | null;
  @MayHave(() => SeatChargeType, 'Null is no seat.') after!: SeatChargeType | null;
  @MayHave(() => Usd, 'What the fees over these days change by. Null without a first or a last day.')
  difference!: bigint | null;
}

@ObjectType('SeatFeeMonth', { description: "What an edit does to one open month's seat fees." })
export class SeatFeeMonthType {
  @Has(() => String, 'The month, as YYYY-MM.') month!: string;
  @Has(() => Usd, 'What they change by.') difference!: bigint;
}

@ObjectType('SeatFeePreview', { description: 'What an edit does to the seat fees that statements book.' })
export class SeatFeePreviewType {
  @Has(() => [SeatChangeType], 'By member, earliest first.') changes!: SeatChangeType[];
  @Has(() => [SeatFeeMonthType], 'Last month while it is open, this month and the next.')
  months!: SeatFeeMonthType[];
  @Has(() => Usd, "What closed months' fees change by. It is booked as an adjustment.") closedMonths!: bigint;
}

@ObjectType('RosterOutcome', { description: 'What an edit changed, or in a dry run would change.' })
export class RosterOutcomeType {
  @Has(() => Boolean, 'Whether nothing was stored.') dryRun!: boolean;
  @Has(() => Int, 'How many members the rows name.') people!: number;
  @Has(() => Int, 'How many of them were not known before.') newMembers!: number;
  @Has(() => [RosterChangeType], 'By member.') changes!: RosterChangeType[];
  @Has(() => SeatFeePreviewType, 'The same in dollars.') seatFees!: SeatFeePreviewType;
}
