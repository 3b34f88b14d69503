import { Int, ObjectType } from '@nestjs/graphql';
import type { Standing } from '@tokentab/statements';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';

const WITHHELD = 'Null where aggregate-only mode withholds it.';

export const StandingEnum = describedEnum<Standing>('AdoptionStanding', 'Where a person stands in a range.', {
  NEW: 'Their first request ever is in it.',
  LAPSED: 'They made a request in it or in the 28 days before, but none in the 21 days to its end.',
  NEVER_USED: "They hold a seat on its last day, and no request of theirs was ever that seat's vendor's.",
});

@ObjectType('Activity', { description: 'Who made requests in some days, against the seats in the roster.' })
export class ActivityType {
  @Has(() => Int, 'People with a request. Workloads and anonymous installations are not people.')
  activePeople!: number;
  @Has(() => Int, 'Seats with any vendor, on the last of the days.') seats!: number;
  @MayHave(() => Int, `Those whose holder made a request that is the seat's vendor's. ${WITHHELD}`)
  seatsInUse!: number | null;
}

@ObjectType('AdoptionCounts', { description: 'Adoption over a whole range. AdoptionStanding has the terms.' })
export class AdoptionCountsType extends ActivityType {
  @Has(() => Int, 'People who are new.') newPeople!: number;
  @Has(() => Int, 'People who have lapsed.') lapsedPeople!: number;
  @MayHave(
    () => Int,
    `Seats that telemetry never saw used. They may serve for chat, or a client that sends nothing. ${WITHHELD}`,
  )
  neverUsedSeats!: number | null;
  @MayHave(() => Usd, `What those cost a month, as far as their fees are known. ${WITHHELD}`) neverUsedFees!:
    bigint | null;
}

@ObjectType('AdoptionPoint', { description: 'One interval of a trend of adoption.' })
export class AdoptionPointType {
  @Has(() => LocalDay, "The interval's first day, which can lie before the range.") start!: string;
  @MayHave(
    () => ActivityType,
    'On those of its days that are in the range. Null where aggregate-only mode withholds it.',
  )
  activity!: ActivityType | null;
}

@ObjectType('TeamAdoption', { description: 'Adoption in one team.' })
export class TeamAdoptionType {
  @MayHave(() => String, "The team's id. Null for those in no team, and for `other`.") key!: string | null;
  @Has(() => String, 'A name to show.') label!: string;
  @Has(() => Boolean, 'True for the row of all the teams that aggregate-only mode folds away.')
  other!: boolean;
  @Has(() => AdoptionCountsType, 'Its counts.') counts!: AdoptionCountsType;
}

@ObjectType('AdoptionMember', {
  description: 'A person who is new or has lapsed, or whose seat was never used.',
})
export class AdoptionMemberType {
  @MayHave(() => String, "The member's id.") key!: string | null;
  @Has(() => String, 'A name to show.') label!: string;
  @MayHave(() => LocalDay, 'Their last day with a request, in the range or the 28 days before.') lastDay!:
    string | null;
}

@ObjectType('VersionInUse', { description: 'A version of a client, and how many people last ran it.' })
export class VersionInUseType {
  @MayHave(() => String, 'Null for all the versions that too few people run, in aggregate-only mode.')
  codingAgent!: string | null;
  @MayHave(() => String, "Null where the client didn't say.") version!: string | null;
  @Has(() => Int, 'A person counts once for each coding agent.') people!: number;
}

@ObjectType('Adoption', {
  description:
    "Who uses coding agents, against the seats that are paid for. A person counts in the roster's team on the last day, or else where they last spent.",
})
export class AdoptionType {
  @Has(() => AdoptionCountsType, 'Over the range, up to today.') total!: AdoptionCountsType;
  @MayHave(() => Int, 'Active installations that name nobody, and are in no count. Null for a team.')
  anonymous!: number | null;
}
