import { ID, InputType, ObjectType } from '@nestjs/graphql';
import { Has, MayHave } from '../graphql/fields';
import { Usd } from '../graphql/scalars';
import { LabelType } from '../people/member.types';
import { MemberReferenceType } from '../statements/statement.types';
import { VENDOR } from './vendor';

const AMOUNT = 'For one month, in whole cents. A credit is negative.';

@ObjectType('Charge', {
  description: "An amount that an admin typed. With no member, team or cost centre it is the organisation's.",
})
export class ChargeType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its label in statements.') name!: string;
  @Has(() => String, 'Who charges it.') vendor!: string;
  @Has(() => Usd, AMOUNT) amount!: bigint;
  @Has(() => String, 'Its first month, as YYYY-MM.') month!: string;
  @MayHave(() => String, 'Its last month, which for a single charge is the first. Null is no end.')
  lastMonth!: string | null;
  @MayHave(() => MemberReferenceType, 'The person that it is for.') member!: MemberReferenceType | null;
  @MayHave(() => LabelType, 'The team that it is for.') team!: LabelType | null;
  @MayHave(() => LabelType, 'The cost centre that it is for.') costCenter!: LabelType | null;
}

@InputType({
  description: 'A charge, for the organisation unless it names a person, a team or a cost centre.',
})
export class AddChargeInput {
  @Has(() => String, 'Its label in statements.') name!: string;
  @Has(() => String, VENDOR) vendor!: string;
  @Has(() => Usd, AMOUNT) amount!: bigint;
  @Has(() => String, 'Its first month, as YYYY-MM.') month!: string;
  @Has(() => Boolean, 'Whether it comes again each month.', false) monthly!: boolean;
  @MayHave(() => String, 'The last month of a monthly one.') lastMonth?: string;
  @MayHave(() => ID, "A person. It goes to the roster's team and cost centre for them.") memberId?: string;
  @MayHave(() => ID, 'A team.') teamId?: string;
  @MayHave(() => ID, 'A cost centre.') costCenterId?: string;
}

@InputType({ description: 'Changes to a charge. For another amount, end it and add a new one.' })
export class UpdateChargeInput {
  @MayHave(() => String, 'Its label, in closed statements too.') name?: string;
  @MayHave(() => String, 'Its last month, as YYYY-MM.') lastMonth?: string;
}
