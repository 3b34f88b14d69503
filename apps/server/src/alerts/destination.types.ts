import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Destination } from '@tokentab/outbox';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';

const DestinationKindEnum = describedEnum<Destination['kind']>(
  'DestinationKind',
  'How messages get to a destination.',
  {
    WEBHOOK: 'Through an incoming webhook of Slack.',
    CHANNEL: 'To a channel, as a bot.',
    DIRECT_MESSAGE: 'To each member concerned, as a bot, with their own figures alone.',
    SIGNED_WEBHOOK: 'To another program, as JSON that is signed as Standard Webhooks prescribes.',
  },
);

const DestinationStateEnum = describedEnum<Destination['state']>(
  'DestinationState',
  'Whether messages arrive.',
  {
    UNTRIED: 'Nothing has been delivered yet.',
    WORKING: 'It takes its messages.',
    RETRYING: 'The last try, or a test message, failed for a reason that may pass. See lastError.',
    DEAD: 'It refuses for good. See deadReason. A test message, `resendAlert`, or a new secret, address or channel, tries it again.',
  },
);

const WEBHOOK = "An incoming webhook's address. It is stored encrypted, and never shown again.";
const TOKEN = "A bot's token. It is stored encrypted, and never shown again.";
const CHANNEL = "The id or name of the bot's channel.";

@InputType({
  description: 'A place in Slack for alerts: a webhookUrl, or a botToken with a channel or directMessages.',
})
export class CreateSlackDestinationInput {
  @Has(() => String, 'Its name.') name!: string;
  @MayHave(() => String, WEBHOOK) webhookUrl?: string;
  @MayHave(() => String, TOKEN) botToken?: string;
  @MayHave(() => String, CHANNEL) channel?: string;
  @Has(() => Boolean, 'Write to the member concerned, who is found in Slack by email.', false)
  directMessages!: boolean;
}

@InputType({ description: 'A change to a destination. What is left out stays, and so does its kind.' })
export class UpdateSlackDestinationInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => String, WEBHOOK) webhookUrl?: string;
  @MayHave(() => String, TOKEN) botToken?: string;
  @MayHave(() => String, CHANNEL) channel?: string;
}

const RECEIVER = "The receiver's address. It is stored encrypted, and never shown again.";

@InputType({ description: 'A program that is posted alerts as signed JSON.' })
export class CreateWebhookDestinationInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, RECEIVER) url!: string;
}

@InputType({ description: 'A change to a signed webhook. What is left out stays, and so does its secret.' })
export class UpdateWebhookDestinationInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => String, RECEIVER) url?: string;
}

@ObjectType('NewWebhookDestination', { description: 'A signed webhook, with its new secret.' })
export class NewWebhookDestinationType {
  @Has(() => ID, 'It goes into `destinationIds`.') id!: number;
  @Has(() => String, 'It is shown once, in the Standard Webhooks form: whsec_ and base64.') secret!: string;
}

@ObjectType('DestinationFault', { description: "Why alerts don't arrive at a destination." })
export class DestinationFaultType {
  @Has(() => ID, 'The destination.') destinationId!: number;
  @Has(() => String, 'Its name.') destinationName!: string;
  @Has(() => Boolean, 'It refuses for good. Otherwise the last try failed, and the next may not.')
  dead!: boolean;
  @Has(() => String, "Slack's code, such as channel_is_archived, an HTTP status, or a sentence.")
  cause!: string;
}

/** What budgets and rules alike say of their destinations. */
@ObjectType({ isAbstract: true })
export class ReachType {
  @Has(() => Boolean, 'It has a destination that is not dead.') reachesSlack!: boolean;
  @Has(
    () => [DestinationFaultType],
    'Its destinations that are dead or failing. Empty for a MEMBER or a TEAM_LEAD.',
  )
  destinationFaults!: DestinationFaultType[];
}

@ObjectType('Destination', { description: 'A place for alerts: in Slack, or a signed webhook.' })
export class DestinationType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => DestinationKindEnum, 'How messages get there.') kind!: Destination['kind'];
  @MayHave(() => String, CHANNEL) channel!: string | null;
  @Has(() => DestinationStateEnum, 'Whether messages arrive.') state!: Destination['state'];
  @MayHave(() => String, 'Why no message will ever arrive here, such as channel_is_archived.')
  deadReason!: string | null;
  @MayHave(() => String, 'Why the last try or test message failed, while the state is RETRYING.') lastError!:
    string | null;
  @MayHave(() => Moment, 'When it last took a message.') lastDeliveredAt!: Date | null;
  @Has(() => Int, 'How many messages wait.') pendingDeliveries!: number;
}
