import { ID, ObjectType } from '@nestjs/graphql';
import type { Member } from '@tokentab/orgs';
import { describedEnum, Has, MayHave } from '../graphql/fields';

export const MemberKindEnum = describedEnum<Member['kind']>('MemberKind', 'What a member is known by.', {
  EMAIL: 'An email address.',
  ENDUSER: 'An `enduser.id`, or another name that is no email.',
  ACCOUNT: 'An account id, with no email.',
  INSTALLATION: 'One installation of a client, which may be one of several that a person uses.',
  KEY: 'Nothing but the ingest key. It may be many people.',
  WORKLOAD: 'The name on its ingest keys. It is no person, but something such as CI.',
});

@ObjectType('Member', { description: 'A person or a workload, whose requests are counted together.' })
export class MemberType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => MemberKindEnum, 'What it is known by.') kind!: Member['kind'];
  @Has(() => String, 'The email where known, or else the name, or else a description.') label!: string;
  @MayHave(() => String, 'Its own email, or that of a member merged into it.') email!: string | null;
  @MayHave(() => String, 'The name that an admin gave it.') name!: string | null;
  @Has(() => Boolean, 'Whether its identity was erased. Its totals stay.') erased!: boolean;
  @MayHave(() => ID, 'The member that it now counts as.') mergedIntoId!: number | null;
}

@ObjectType('Label', { description: 'A team or a cost centre.' })
export class LabelType {
  @Has(() => ID, 'Its id, for filters.') id!: number;
  @Has(() => String, 'Its name, as first seen. Letter case makes no other.') name!: string;
}
