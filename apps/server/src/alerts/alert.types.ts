import { ID, Int, ObjectType } from '@nestjs/graphql';
import { HISTORY_LINES, type RuleKind } from '@tokentab/budgets';
import { HISTORY_DELIVERIES, type PastDelivery } from '@tokentab/outbox';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';
import { AlertKindEnum } from './rule.types';

const DeliveryStateEnum = describedEnum<PastDelivery['state']>('DeliveryState', 'How far a message got.', {
  PENDING: 'It waits for its turn, or for Slack.',
  DELIVERED: 'Slack took it.',
  FAILED:
    'It was given up or withdrawn: see withdrawnReason. `resendAlert` tries one that was given up again.',
});

@ObjectType('AlertLine', { description: 'One sentence about one subject.' })
export class AlertLineType {
  @Has(() => String, "Today's name of the organisation, team, member, session or model.") label!: string;
  @Has(() => String, 'The figures, as they were.') text!: string;
  @MayHave(() => ID, 'The team, if it is one.') teamId!: number | null;
  @MayHave(() => ID, "The member, or the session's.") memberId!: number | null;
  @MayHave(() => ID, 'The session, if it is one.') sessionId!: number | null;
}

@ObjectType('AlertFact', { description: "Background to an alert's lines." })
export class AlertFactType {
  @Has(() => String, 'What it is.') label!: string;
  @Has(() => String, 'Its value.') text!: string;
}

@ObjectType('Delivery', { description: 'One message on its way to one destination.' })
export class DeliveryType {
  @Has(() => ID, 'The destination.') destinationId!: number;
  @Has(() => String, 'Its name, also once it is deleted.') destinationName!: string;
  @MayHave(() => ID, 'Whom a direct message is for.') memberId!: number | null;
  @MayHave(() => String, "That member's email, where known.") memberLabel!: string | null;
  @Has(() => DeliveryStateEnum, 'How far it got.') state!: PastDelivery['state'];
  @Has(() => Int, 'How often it was tried.') attempts!: number;
  @Has(() => Boolean, 'Slack refused its blocks, so it goes as plain text.') plain!: boolean;
  @MayHave(() => String, 'Why the last failed try failed, or that it was withdrawn.') lastError!:
    string | null;
  @MayHave(
    () => String,
    'Why it was taken back unsent, as when its budget was deleted. Its state is then FAILED.',
  )
  withdrawnReason!: string | null;
  @MayHave(() => Moment, 'When Slack took it.') deliveredAt!: Date | null;
}

@ObjectType('DeliveryCounts', { description: "An alert's deliveries, by state." })
export class DeliveryCountsType {
  @Has(() => Int, 'Still waiting.') pending!: number;
  @Has(() => Int, 'Taken by Slack.') delivered!: number;
  @Has(() => Int, 'Given up or withdrawn.') failed!: number;
  @Has(() => Int, 'Those of the failed that were withdrawn.') withdrawn!: number;
}

@ObjectType('Alert', { description: 'One message: all that one check of one rule found.' })
export class AlertType {
  @Has(() => ID, 'Its id.') id!: number;
  @MayHave(() => AlertKindEnum, 'Null for a test message.') kind!: RuleKind | null;
  @MayHave(() => ID, "The rule that raised it, which may since be deleted. Null for a budget's thresholds.")
  ruleId!: number | null;
  @MayHave(() => ID, 'The budget that it is about, which may since be deleted.') budgetId!: number | null;
  @Has(() => Moment, 'When it was raised.') createdAt!: Date;
  @Has(() => String, 'Its heading.') title!: string;
  @Has(() => [AlertLineType], `What was found, up to ${HISTORY_LINES} lines.`) lines!: AlertLineType[];
  @Has(() => Int, 'How many more lines there were.') moreLines!: number;
  @Has(() => Int, 'How many lines the privacy setting withholds.') withheldLines!: number;
  @Has(() => [AlertFactType], 'How it is billed, the narration share, and the like.') facts!: AlertFactType[];
  @Has(() => [AlertLineType], "The largest parts: a group's members, or a person's models.")
  contributors!: AlertLineType[];
  @Has(() => String, 'One thing to do.') action!: string;
  @Has(() => String, "The dashboard's page for it, such as /budgets?budget=3.") path!: string;
  @Has(() => [DeliveryType], `Up to ${HISTORY_DELIVERIES} deliveries, those in trouble first.`)
  deliveries!: DeliveryType[];
  @Has(() => DeliveryCountsType, 'All of its deliveries, counted.') deliveryCounts!: DeliveryCountsType;
}
