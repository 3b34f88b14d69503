import { ID, Int, ObjectType } from '@nestjs/graphql';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { KeyType } from '../people/key.types';
import { MemberType } from '../people/member.types';
import type { NamedThing } from './leftovers';

const NamedThingEnum = describedEnum<NamedThing>('NamedThing', 'Something whose name is free text.', {
  BUDGET: 'A budget.',
  KEY: "A key that is not the person's own.",
  DESTINATION: 'A destination of alerts.',
  TEAM: 'A team.',
  COST_CENTER: 'A cost centre.',
  REPOSITORY: 'A repository.',
  TAG: "A tag's value, which other people send too.",
  UPLOAD: 'An uploaded file.',
  CHARGE: "A typed charge's name.",
  ACCOUNT: "A vendor account's name.",
  VOIDING: "A voiding's reason.",
});

@ObjectType('Leftover', { description: 'A name that seems to mention a person, and that an erasure leaves.' })
class LeftoverType {
  @Has(() => NamedThingEnum, 'What it is the name of.') kind!: NamedThing;
  @MayHave(() => ID, 'Its id. Null for a repository or a file.') id!: number | null;
  @Has(() => String, 'The name.') name!: string;
  @Has(() => Boolean, 'Whether an admin can rename it.') renamable!: boolean;
}

@ObjectType('ErasurePreview', { description: 'What erasing a member would do, and what it would leave.' })
export class ErasurePreviewType {
  @Has(() => [MemberType], 'The member and all that are merged with it, which are erased together.')
  members!: MemberType[];
  @Has(() => [KeyType], 'Their keys that still work, which are revoked.') keys!: KeyType[];
  @Has(() => [LeftoverType], 'Names that hold their name, their id, or their email up to the @.')
  leftovers!: LeftoverType[];
  @Has(() => Int, 'How many values of tags go: those that name them, and those that they alone sent.')
  tagValues!: number;
}
