import { Float, ObjectType } from '@nestjs/graphql';
import { FAR_OFF_DAYS } from '@tokentab/ledger';
import type { Figure, FindingKind, Lack } from '@tokentab/reports';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count, Usd } from '../graphql/scalars';
import { MemberType } from '../people/member.types';

const FindingKindEnum = describedEnum<FindingKind>(
  'CoverageFindingKind',
  'A way in which spend goes missing, and what its count counts.',
  {
    MISSING_EVENTS: 'Members whose cost metric shows more than their events.',
    METRICS_WITHOUT_EVENTS: 'Members who send metrics and no events.',
    METRICS_WITHOUT_SESSION: "Members whose metric names no session, and so can't be checked.",
    HIDDEN_COST: "Members whose imported sessions cost more than their transcripts' requests.",
    LOST_BATCHES: "Holes in sessions' sequence numbers.",
    REQUESTS_WITHOUT_SOURCE: 'Requests of Claude Code that name no source.',
    UNPRICED_REQUESTS: 'Requests on a model with no price.',
    SILENT_MEMBERS:
      "People with no request in the range's last 7 days up to today, and some in the 30 before.",
    REFUSED_EXPORTS: 'Exports and records that were refused.',
    HELD_REQUESTS: "Requests that can't be true, and wait for an admin.",
    FAR_OFF_CLOCK: `Requests that came dated over ${FAR_OFF_DAYS.ahead} day ahead or, in a live export, over ${FAR_OFF_DAYS.behind} days back. They show on the day that they came, and on their own.`,
    UNBELIEVABLE_COST: "Requests whose reported cost can't be in dollars, and is left out.",
  },
);

@ObjectType('CoverageFinding', { description: 'Something that is missing, and what to do about it.' })
export class CoverageFindingType {
  @Has(() => FindingKindEnum, 'What is missing.') kind!: FindingKind;
  @Has(() => String, 'The finding in a sentence.') summary!: string;
  @Has(() => String, 'What to do.') remedy!: string;
  @MayWithhold(() => Count, 'How many, of what its kind says.') count!: Figure<number>;
  @MayHave(() => Usd, 'The money concerned, where it is known.') cost!: bigint | null;
  @Has(() => [MemberType], "The members concerned. In aggregate-only mode, nobody but in one's own report.")
  members!: MemberType[];
}

@ObjectType('ShareRange', { description: "Narration's share of cost, from 0 to 1." })
export class ShareRangeType {
  @MayHave(() => Float, 'What the events show.') seen!: number | null;
  @MayHave(
    () => Float,
    'If all the missing auxiliary cost was narration. Null where there is no metric to say.',
  )
  atMost!: number | null;
}

@ObjectType('Coverage', {
  description:
    'What is known to be missing, which is never added to the spend. Metrics can answer only days and members: under any other filter, and for a team lead, their figures are null. In aggregate-only mode, so is money that concerns too few people.',
})
export class CoverageType {
  @MayHave(
    () => Usd,
    "The sum of the clients' cost metric, over the sessions whose last point is in the range; null when none came.",
  )
  metricCost!: bigint | null;
  @MayHave(
    () => Usd,
    'Cost that the metric shows and no event does, by session, and `hiddenCost`; never negative.',
  )
  missingEventCost!: bigint | null;
  @MayHave(() => Usd, 'The part of that which was neither the main thread nor a subagent.')
  missingAuxiliaryCost!: bigint | null;
  @MayHave(
    () => Usd,
    "What imported sessions' own totals show beyond their requests and their metric. Its split is unknown.",
  )
  hiddenCost!: bigint | null;
  @MayHave(() => Count, 'Events of any kind that were numbered and never arrived.') lostEvents!:
    number | null;
  @Has(() => ShareRangeType, 'What was seen, and the most that it could be.') narrationShare!: ShareRangeType;
  @Has(
    () => [CoverageFindingType],
    "Empty where nothing is known to be missing, which doesn't prove that nothing is.",
  )
  findings!: CoverageFindingType[];
}

const LackEnum = describedEnum<Lack>('Lack', "What some spend can't be put down to.", {
  PERSON: "It is an anonymous installation's or key's. A workload's lacks no person.",
  TEAM: 'It is in no team.',
  REPOSITORY: 'It names no repository.',
});

@ObjectType('Unattributed', {
  description: 'Spend that is counted, but lacks something, and what to do about it.',
})
export class UnattributedType {
  @Has(() => LackEnum, 'What it lacks.') lacks!: Lack;
  @MayHave(() => Usd, 'Its cost. Null in aggregate-only mode, where it or the rest has too few people.')
  cost!: bigint | null;
  @MayHave(() => Float, 'Its share of all cost, from 0 to 1.') ofCost!: number | null;
  @Has(() => String, 'What to do.') remedy!: string;
}
