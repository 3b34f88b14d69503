import { Float, ObjectType } from '@nestjs/graphql';
import type { Figure, Form, Remedy } from '@tokentab/reports';
import type { Action } from '@tokentab/telemetry';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count, LocalDay, Usd } from '../graphql/scalars';
import { AmountType, NamedType } from '../spend/spend.types';
import { FormEnum } from './narration.types';

const RemedyEnum = describedEnum<Remedy>(
  'Remedy',
  'A way to spend less. The two for narration are alternatives.',
  {
    DISABLE_NARRATION: 'No status lines: saves all that narration cost.',
    SHORT_NOTES_NARRATION: 'Short notes in place of every fork: an estimate.',
    DISABLE_SUGGESTIONS: 'No suggested prompts: saves all that they cost.',
  },
);

const ActionEnum = describedEnum<Action>('AdviceAction', 'What a member can do about narration.', {
  UPGRADE: 'Move to a client that has short notes.',
  REMOVE_HAIKU_MAPPING: 'Remove the setting that brings the fork back.',
  SWITCH_OFF: 'Turn off narration alone.',
  DISABLE_BACKGROUND_TASKS: 'Turn off background tasks, on a client that has no switch for narration.',
});

const ESTIMATED = 'True where the saving comes from repricing forks as short notes.';
const UNPRICED =
  "Requests on a model with no price. They count at the client's figure, and as no saving from short notes.";

@ObjectType('Saving', { description: 'What a remedy would have saved. It is never negative.' })
export class SavingType {
  @Has(() => RemedyEnum, 'The remedy.') remedy!: Remedy;
  @MayWithhold(() => Usd, 'Of token-billed cost.') cash!: Figure;
  @MayWithhold(() => Usd, 'Of subscription value: quota, not cash.') subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'Of cost where nothing says how it was paid.') unknownBilling!: Figure;
  @Has(() => Boolean, ESTIMATED) estimated!: boolean;
  @Has(() => [String], 'What an estimate takes for granted.') assumptions!: string[];
  @MayWithhold(() => Count, UNPRICED) unpricedRequests!: Figure;
}

@ObjectType('AdviceStep', { description: 'One change to a client.' })
export class StepType {
  @Has(() => ActionEnum, 'Which change.') action!: Action;
  @Has(() => String, 'The change, in words.') summary!: string;
  @Has(() => String, 'The exact environment variable or command.') setting!: string;
  @MayHave(() => String, 'What else it changes or needs.') warning!: string | null;
  @Has(() => Boolean, "True where the cause is a guess: telemetry doesn't show a client's settings.")
  inferred!: boolean;
  @Has(() => AmountType, 'What it would have saved over the range.') saving!: AmountType;
  @Has(() => Boolean, ESTIMATED) estimated!: boolean;
}

@ObjectType('AdviceEvidence', { description: 'The narration that a piece of advice is about.' })
export class EvidenceType {
  @Has(() => FormEnum, 'Its form, as inferred.') form!: Form;
  @Has(() => Count, 'Its requests.') requests!: bigint;
  @Has(() => Count, UNPRICED) unpricedRequests!: bigint;
  @Has(() => Usd, 'Its cost.') cost!: bigint;
  @MayHave(() => Float, "Its share of the member's cost over the range.") ofMemberCost!: number | null;
  @Has(() => [String], 'The models that it ran on.') models!: string[];
  @Has(() => [String], 'The client versions that sent it.') clientVersions!: string[];
  @Has(() => [String], 'The providers, where the client named them.') providers!: string[];
  @Has(() => LocalDay, 'The last day in the range that it was seen.') lastSeen!: string;
}

@ObjectType('Advice', { description: "A change that fits one member's client version and provider." })
export class AdviceType {
  @Has(() => NamedType, 'Who it is for.') member!: NamedType;
  @Has(() => StepType, 'What to do.') step!: StepType;
  @MayHave(() => StepType, 'How to stop narration instead, where the step keeps it.')
  alternative!: StepType | null;
  @Has(() => EvidenceType, 'Why.') evidence!: EvidenceType;
  @Has(() => Boolean, 'True where later days of the range show that the member has taken the step.')
  followed!: boolean;
}
