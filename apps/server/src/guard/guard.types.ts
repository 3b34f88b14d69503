import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { Has, MayHave } from '../graphql/fields';
import { Moment } from '../graphql/scalars';
import { MemberReferenceType } from '../statements/statement.types';

@ObjectType('GuardedMembers', { description: 'Some members.' })
export class GuardedMembersType {
  @Has(() => Int, 'How many.') count!: number;
  @Has(() => [MemberReferenceType], 'The first 500, by label. Empty under aggregate-only privacy.')
  members!: MemberReferenceType[];
}

@ObjectType('BudgetGuard', { description: 'How far a budget that warns or stops is obeyed.' })
export class BudgetGuardType {
  @Has(
    () => GuardedMembersType,
    'Of those whose spend it counted in the last week: whose clients have asked for a verdict.',
  )
  asking!: GuardedMembersType;
  @Has(() => GuardedMembersType, "The rest, whom it can't warn or stop.") notAsking!: GuardedMembersType;
  @Has(() => GuardedMembersType, 'Whom it stops now.') stopped!: GuardedMembersType;
  @Has(() => GuardedMembersType, 'Those of them who made a request over a minute after their stop.')
  spentPastStop!: GuardedMembersType;
}

@ObjectType('Stop', { description: 'A member or a session that an admin or a runaway rule has stopped.' })
export class StopType {
  @Has(() => ID, 'Its id.') id!: number;
  @MayHave(() => MemberReferenceType, 'Whose work it stops. Null for a session under aggregate-only privacy.')
  member!: MemberReferenceType | null;
  @MayHave(() => ID, "The session, if it is not all of the member's work. Null under aggregate-only privacy.")
  sessionId!: number | null;
  @MayHave(() => ID, 'The runaway rule that made it. Null for an admin.') ruleId!: number | null;
  @Has(() => Moment, 'When it was made.') createdAt!: Date;
}

@InputType({ description: 'Whom to stop: one of the two.' })
export class StopWorkInput {
  @MayHave(() => ID, 'A person or a workload.') memberId?: string;
  @MayHave(() => ID, 'One session.') sessionId?: string;
}

@InputType({
  description: 'What to release: one of the three. A member is released with all of their sessions.',
})
export class ReleaseWorkInput extends StopWorkInput {
  @MayHave(() => ID, 'A stop.') id?: string;
}
