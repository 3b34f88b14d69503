import { InputType, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import { type OpportunityKind, USUAL_CHOICE } from '@tokentab/statements';
import type { Category } from '@tokentab/telemetry';
import { CategoryEnum } from '../graphql/enums';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Usd } from '../graphql/scalars';

const OpportunityKindEnum = describedEnum<OpportunityKind>('OpportunityKind', 'A way to spend less.', {
  DISABLE_NARRATION: 'No status lines.',
  SHORT_NOTES_NARRATION: 'Short notes in place of every fork.',
  DISABLE_SUGGESTIONS: 'No suggested prompts.',
  CACHE_MISSES: 'A hit in place of every cache miss.',
  CHEAPER_MODEL: 'Another model for a slice of the work, with the same tokens.',
  LONG_PROMPTS: 'No surcharge for long prompts.',
  FAST_MODE: 'The standard speed in place of fast mode.',
  FEWER_SEATS: 'No idle seat, and tokens where they cost less than a seat.',
  MORE_SEATS: 'A seat where it costs less than the tokens.',
});

@InputType({ description: 'A slice of the work, and a model to price it on. The filter narrows it further.' })
export class ModelChoiceInput {
  @Has(() => String, "It takes the place of its maker's dearer models.", USUAL_CHOICE.model) model!: string;
  @Has(() => [CategoryEnum], 'The work that would move.', USUAL_CHOICE.categories) categories!: Category[];
}

@ObjectType('OpportunitySaving', { description: 'What a step would have saved over the range.' })
class OpportunitySavingType {
  @MayWithhold(() => Usd, 'Of token-billed cost, or of seat fees.') cash!: Figure;
  @MayWithhold(() => Usd, 'Of subscription value: quota, not cash.') subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'Of cost where nothing says how it was paid.') unknownBilling!: Figure;
}

@ObjectType('Opportunity', { description: "One way to spend less. Those that overlap don't add up." })
export class OpportunityType {
  @Has(() => OpportunityKindEnum, 'Which.') kind!: OpportunityKind;
  @Has(() => String, 'What to do, in a few words.') title!: string;
  @Has(() => OpportunitySavingType, 'What it would have saved.') saving!: OpportunitySavingType;
  @Has(() => String, 'What the figure rests on.') evidence!: string;
  @Has(() => String, 'How to get it, and what else changes.') step!: string;
  @MayHave(() => String, "Claude Code's environment variable or command, where there is one.") setting!:
    string | null;
  @Has(() => Boolean, 'False where it is measured: money that was spent on just this.') estimated!: boolean;
  @Has(() => [String], 'What an estimate takes for granted.') assumptions!: string[];
  @Has(() => [OpportunityKindEnum], 'The others in the list that may count some of the same money.')
  overlaps!: OpportunityKind[];
}
