import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { BillingMode, Org } from '@tokentab/orgs';
import { BillingModeEnum } from '../graphql/enums';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';

export const PrivacyModeEnum = describedEnum<Org['privacyMode']>(
  'PrivacyMode',
  'Who sees figures by person.',
  {
    NAMED: 'Admins and viewers see everyone, and a team lead sees their team.',
    AGGREGATE_ONLY: 'Each member sees their own. All others, admins too, see only groups of a set size.',
  },
);

const FISCAL_YEAR = "The month that budgets' quarters and years start from, 1 to 12.";
const DEFAULT_MODE = 'How requests are paid where neither they, their member nor their key says.';

@ObjectType('Org', { description: 'An organisation. Nothing in it is visible to another.' })
export class OrgType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'The IANA time zone whose calendar days all reports and budgets use.') timeZone!: string;
  @Has(() => BillingModeEnum, DEFAULT_MODE) defaultBillingMode!: BillingMode;
  @Has(() => Int, FISCAL_YEAR) fiscalYearStart!: number;
  @Has(() => PrivacyModeEnum, 'Who sees figures by person.') privacyMode!: Org['privacyMode'];
  @Has(() => Int, 'The fewest people that a figure may cover in aggregate-only mode.') minGroupSize!: number;
  @MayHave(() => Int, 'How many days single requests are kept. Null is for ever.') retentionDays!:
    number | null;
  @MayHave(() => Moment, 'Requests before this were purged. Their totals stay, and no longer change.')
  sealedBefore!: Date | null;
}

@InputType({ description: 'A new organisation.' })
export class CreateOrgInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'An IANA time zone.', 'UTC') timeZone!: string;
  @Has(() => BillingModeEnum, DEFAULT_MODE, 'UNKNOWN') defaultBillingMode!: BillingMode;
}

@InputType({ description: 'Changes to the organisation. What is left out stays.' })
export class UpdateOrgInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => String, 'An IANA time zone.') timeZone?: string;
  @MayHave(() => BillingModeEnum, DEFAULT_MODE) defaultBillingMode?: BillingMode;
  @MayHave(() => [String], 'The domains of its own addresses, each with its subdomains.')
  emailDomains?: string[];
  @MayHave(() => Int, FISCAL_YEAR) fiscalYearStart?: number;
}

@ObjectType('NewOrg', { description: 'An organisation with its first keys, which are shown only here.' })
export class NewOrgType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'For the API.') adminKey!: string;
  @Has(() => String, 'For telemetry.') ingestKey!: string;
}
