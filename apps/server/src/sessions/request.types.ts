import { ID, Int, ObjectType } from '@nestjs/graphql';
import { TEXT_DIMENSIONS } from '@tokentab/dimensions';
import type { BillingMode } from '@tokentab/orgs';
import type { Rows } from '@tokentab/platform';
import type { Form } from '@tokentab/reports';
import type { Category } from '@tokentab/telemetry';
import { BillingModeEnum, CategoryEnum } from '../graphql/enums';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Count, LocalDay, Moment, Usd } from '../graphql/scalars';
import { FormEnum } from '../narration/narration.types';
import { NamedType } from '../spend/spend.types';

export const NEXT_CURSOR = 'Pass it as `after` for the next page; null on the last.';

const BillingRuleEnum = describedEnum<Rows.BillingRule>(
  'BillingRule',
  "What decided a request's billing mode. The first that applies wins.",
  {
    OVERRIDE: "An admin's dated override for the member.",
    PROVIDER: 'It went to a cloud or another provider.',
    USAGE_BASED_SEAT: 'The client reported a usage-based seat.',
    FAST_MODE: 'Fast mode is billed by the token.',
    REPORTED_PLAN: 'The client reported the plan pro, max or team.',
    REPORTED_SEAT: 'The client reported a standard or premium seat.',
    CHATGPT_SIGN_IN: 'Codex was signed in with ChatGPT.',
    API_KEY: 'Codex or Gemini CLI was on an API key.',
    GOOGLE_SIGN_IN: 'Gemini CLI was signed in with Google.',
    SETTLED: 'An admin settled it for the account or the ingest key.',
    MEMBER_PLAN: "The member's plan or seat with that vendor, on that day.",
    KEY_DEFAULT: "The ingest key's default.",
    VENDOR_DEFAULT: "The vendor's default.",
    ORG_DEFAULT: "The organisation's default.",
    NO_EVIDENCE: 'Nothing says how it was paid.',
  },
);

@ObjectType('RequestRates', {
  description:
    'US dollars per million tokens, as exact decimals, with any tier, surcharge and contract applied.',
})
export class RequestRatesType {
  @Has(() => String, 'For input.') input!: string;
  @Has(() => String, 'For output.') output!: string;
  @Has(() => String, 'For reading the cache.') cacheRead!: string;
  @Has(() => String, 'For writing the five-minute cache.') cacheWrite5m!: string;
  @Has(() => String, 'For writing the one-hour cache.') cacheWrite1h!: string;
}

@ObjectType('Request', { description: 'One model request, with how it was priced and billed.' })
export class RequestType {
  @Has(() => ID, 'Its id here.') id!: number;
  @Has(() => Moment, 'When the client logged it.') at!: Date;
  @Has(() => LocalDay, 'The day that it counts on.') day!: string;
  @Has(() => NamedType, 'Whose it is.') member!: NamedType;
  @Has(() => NamedType, 'The team that it counts for.') team!: NamedType;
  @Has(() => NamedType, 'The key that it came under.') key!: NamedType;
  @MayHave(() => ID, "Its session's id here.") sessionId!: number | null;
  @MayHave(() => String, 'The subagent that made it, or that it narrates.') agentId!: string | null;
  @Has(() => String, 'The model as the client spelled it.') reportedModel!: string;
  @Has(() => CategoryEnum, 'What it was for.') category!: Category;
  @MayHave(() => FormEnum, 'For narration, its form, as inferred.') form!: Form | null;
  @MayHave(() => String, 'As the client sent it, such as failed or cancelled.') status!: string | null;
  @MayHave(() => Int, 'How long it took, in milliseconds.') durationMs!: number | null;
  @Has(() => Count, 'Input tokens, without the cache.') inputTokens!: number;
  @Has(() => Count, 'Output tokens, with reasoning.') outputTokens!: number;
  @Has(() => Count, 'Tokens read from the cache.') cacheReadTokens!: number;
  @Has(() => Count, 'Tokens written to the five-minute cache.') cacheWrite5mTokens!: number;
  @Has(() => Count, 'Tokens written to the one-hour cache.') cacheWrite1hTokens!: number;
  @Has(() => Count, 'All that was sent to the model, cached or not.') contextTokens!: number;
  @Has(() => Boolean, 'Whether it missed the cache. For a fork that is inferred.') cacheMissed!: boolean;
  @Has(() => Usd, 'The five token counts times their rates.') cost!: bigint;
  @MayHave(() => Usd, "The client's own figure.") reportedCost!: bigint | null;
  @Has(() => Boolean, "False where the model had no price, and the cost is the client's figure, or 0.")
  priced!: boolean;
  @MayHave(
    () => RequestRatesType,
    'The rates that priced it. Null where it is unpriced, or they have changed.',
  )
  rates!: RequestRatesType | null;
  @Has(() => Boolean, 'True where its price has changed since, and no restatement has reached it yet.')
  ratesChanged!: boolean;
  @Has(() => BillingModeEnum, 'How it was paid.') billingMode!: BillingMode;
  @Has(() => BillingRuleEnum, 'What decided that.') billingRule!: Rows.BillingRule;
}

for (const { field, noun, describe, required } of TEXT_DIMENSIONS) {
  const Field = required ? Has : MayHave;
  Field(() => String, describe.request ?? `The ${noun[0]}.`)(RequestType.prototype, field);
}

@ObjectType('RequestPage', { description: 'Some requests, oldest first.' })
export class RequestPageType {
  @Has(() => [RequestType], 'The requests.') rows!: RequestType[];
  @Has(
    () => Count,
    'How many are missing from all the pages, since retention purged them. Totals still count them.',
  )
  purgedRequests!: bigint;
  @MayHave(() => String, NEXT_CURSOR) nextCursor!: string | null;
}
