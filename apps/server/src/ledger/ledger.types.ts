import { ID, Int, ObjectType } from '@nestjs/graphql';
import type { RefusalCause } from '@tokentab/ledger';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Count, Moment } from '../graphql/scalars';

const RefusalCauseEnum = describedEnum<RefusalCause>('RefusalCause', 'Why telemetry was refused.', {
  UNREADABLE: 'The body was not OTLP.',
  TOO_LARGE: 'The body was over the size limit, before or after inflating.',
  UNSUPPORTED: 'The content type or the compression is not one that Tokentab takes.',
  INACTIVE_KEY: 'The key was revoked, or its overlap had ended.',
  WRONG_ROLE: 'The key is not an ingest key.',
  BAD_RECORDS: 'Some records of an export were unusable. The rest were taken.',
  RATE_LIMITED: 'The key was over its request rate. A client tries again a few times, and each try counts.',
  SUSPENDED: 'The operator had suspended the organisation.',
  TOO_MANY_NAMES: "Some records brought a member, model or source past the day's limit on new ones.",
});

@ObjectType('RefusedExports', { description: 'Telemetry that was refused, which its client then drops.' })
export class RefusedExportsType {
  @Has(() => ID, 'The key that it came under.') keyId!: number;
  @Has(() => String, "That key's name.") keyName!: string;
  @Has(() => RefusalCauseEnum, 'Why.') cause!: RefusalCause;
  @Has(() => Count, 'Exports, or for BAD_RECORDS and TOO_MANY_NAMES records.') count!: number;
  @Has(() => String, 'What the sender was last told.') lastMessage!: string;
}

@ObjectType('FailedBatch', {
  description: 'Acknowledged records that could not be written. They are kept, and block nothing.',
})
export class FailedBatchType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => ID, 'The key that it came under.') keyId!: number;
  @Has(() => Moment, 'When it was acknowledged.') receivedAt!: Date;
  @Has(() => Int, 'How many records it holds.') recordCount!: number;
  @MayHave(() => String, 'Why the last try failed.') lastError!: string | null;
}

@ObjectType('Freshness', { description: "How current an organisation's reports are." })
export class FreshnessType {
  @Has(
    () => String,
    "Changes with new telemetry, an admin's change, an alert, midnight, and as recalculating starts and ends. While that lasts, telemetry doesn't change it.",
  )
  revision!: string;
  @Has(() => Boolean, 'Whether history is being restated, or an upload is being counted.')
  recalculating!: boolean;
  @Has(() => Int, "How long it is until the organisation's midnight.") secondsLeftToday!: number;
}
