import { Float, ID, InputType, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import { Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count, LocalDay, Moment } from '../graphql/scalars';

@ObjectType('Restatement', { description: 'A pass over some of history that applies a changed fact.' })
export class RestatementType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'What changed.') reason!: string;
  @Has(() => String, 'Which requests it takes, in words.') scope!: string;
  @MayWithhold(() => Count, 'The requests that it has been through.') doneRequests!: Figure;
  @MayWithhold(() => Count, 'About how many there were to go through when it was asked for.')
  totalRequests!: Figure;
  @Has(() => Float, 'How far it is, from 0 to 1.') progress!: number;
  @Has(() => Moment, 'When it was asked for.') createdAt!: Date;
  @MayHave(() => Moment, 'When it finished.') finishedAt!: Date | null;
  @MayHave(() => Moment, 'Days before this are sealed, and were left as they were.')
  skippedBefore!: Date | null;
}

@InputType('RestateInput', {
  description: 'A request must be in every list that is given. With nothing, it is all of history.',
})
export class RestateInput {
  @MayHave(() => LocalDay, 'The first day.') from?: string;
  @MayHave(() => LocalDay, 'The last day.') to?: string;
  @MayHave(() => [ID], 'Only these members.') memberIds?: string[];
  @MayHave(() => [ID], 'Only what came under these keys.') keyIds?: string[];
  @MayHave(() => [String], 'Only these models, in any spelling, or all that start as `claude-opus-*` does.')
  models?: string[];
  @MayHave(() => [String], 'Only these raw sources.') sources?: string[];
}
