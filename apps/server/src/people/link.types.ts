import { ID, ObjectType } from '@nestjs/graphql';
import { Has, MayHave } from '../graphql/fields';
import { Usd } from '../graphql/scalars';
import { MemberType } from './member.types';

@ObjectType('InstallationLink', {
  description: 'An installation that has named one person, so that what it sends without a name is theirs.',
})
export class InstallationLinkType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, "The client's own id for the installation.") installationId!: string;
  @Has(() => MemberType, 'The person.') member!: MemberType;
  @Has(() => Boolean, 'False once a second name has ended it. What it gave until then stays.')
  active!: boolean;
  @MayHave(() => MemberType, 'The member that has what it sent before the link, until that is accepted.')
  offered!: MemberType | null;
  @MayHave(() => Usd, "That member's cost. Null in aggregate-only mode.") offeredCost!: bigint | null;
}

@ObjectType('OutsideAddress', {
  description: "An address that a client gave by itself, outside the organisation's own domains.",
})
export class OutsideAddressType {
  @Has(() => MemberType, 'The member that it made.') member!: MemberType;
  @MayHave(() => MemberType, "The one person of the organisation's own who has used the same installation.")
  likely!: MemberType | null;
}
