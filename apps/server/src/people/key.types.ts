import { ID, InputType, ObjectType } from '@nestjs/graphql';
import type { BillingMode, Role } from '@tokentab/orgs';
import { BillingModeEnum } from '../graphql/enums';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';
import { LabelType, MemberType } from './member.types';

export const RoleEnum = describedEnum<Role>('Role', 'What a key or a person may do.', {
  ADMIN: 'Reads and changes everything in the organisation.',
  VIEWER: "Reads everyone's spend.",
  TEAM_LEAD: 'Reads what was spent in one team.',
  MEMBER: "Reads its own member's spend alone.",
  INGEST: 'Sends telemetry, and reads nothing.',
});

const DEFAULT_MODE =
  'How requests under this ingest key are paid where neither they nor their member says. UNKNOWN leaves it to the organisation.';

@ObjectType('Key', { description: 'A key. Only a hash of its secret is stored.' })
export class KeyType {
  @Has(() => ID, 'Its id, which a rotation keeps.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => RoleEnum, 'What it may do.') role!: Role;
  @Has(() => String, 'The last four characters of its secret.') hint!: string;
  @MayHave(() => ID, 'Whose key it is.') memberId!: number | null;
  @MayHave(() => ID, 'The team that a TEAM_LEAD key reads.') teamId!: number | null;
  @MayHave(() => MemberType, 'The member of `memberId`.') member!: MemberType | null;
  @MayHave(() => String, 'The name of that member, where it is a workload.') workload!: string | null;
  @MayHave(() => LabelType, 'The team of `teamId`.') team!: LabelType | null;
  @Has(() => BillingModeEnum, DEFAULT_MODE) defaultBillingMode!: BillingMode;
  @Has(() => Moment, 'When it was created.') createdAt!: Date;
  @MayHave(() => Moment, 'When it was revoked.') revokedAt!: Date | null;
  @MayHave(() => Moment, 'Until when a secret that a rotation replaced still works.')
  overlapEndsAt!: Date | null;
  @Has(() => [String], 'The last four characters of each replaced secret that still works.')
  oldHints!: string[];
}

@InputType({ description: 'A new key.' })
export class CreateKeyInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => RoleEnum, 'What it may do.') role!: Role;
  @MayHave(
    () => String,
    "A MEMBER key needs it. It makes an INGEST key personal: all that the key sends is this member's.",
  )
  memberEmail?: string;
  @MayHave(
    () => String,
    'For an ingest key: all that it sends belongs to one member of this name, which is not a person.',
  )
  workload?: string;
  @MayHave(() => ID, 'A TEAM_LEAD key needs it.') teamId?: string;
  @MayHave(() => BillingModeEnum, DEFAULT_MODE) defaultBillingMode?: BillingMode;
}

@InputType({ description: 'Changes to a key. What is left out stays.' })
export class UpdateKeyInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => BillingModeEnum, DEFAULT_MODE) defaultBillingMode?: BillingMode;
}

@ObjectType('NewKey', { description: 'A key with its secret, which is shown only here.' })
export class NewKeyType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Send it as `Authorization: Bearer SECRET`.') secret!: string;
}
