import { Mutation, ObjectType, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { listBudgets } from '@tokentab/budgets';
import type { Dimension } from '@tokentab/dimensions';
import { addTag, removeTag, tagsOf } from '@tokentab/ledger';
import { KeyRing, type Org } from '@tokentab/orgs';
import { Refusal } from '@tokentab/platform';
import { ADMINS, Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg, Has } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import { DimensionEnum } from '../spend/spend.types';

@ObjectType('Tag', { description: 'A resource attribute that an admin has made a dimension.' })
class TagType {
  @Has(() => DimensionEnum, 'TAG_1, TAG_2 or TAG_3. In a filter it is `tag1`, `tag2` or `tag3`.')
  dimension!: Dimension;
  @Has(() => String, "The attribute's name.") attribute!: string;
}

@Resolver(() => OrgType)
export class TagResolver {
  constructor(private readonly keyRing: KeyRing) {}

  @ResolveField(() => [TagType], { description: 'The tags that it has named.' })
  @Allow(READERS)
  tags(@Parent() org: Org): TagType[] {
    return tagsOf(org);
  }

  @Mutation(() => TagType, {
    description:
      'Reads a resource attribute from now on, within five seconds in every process. There can be three.',
  })
  @Allow(ADMINS)
  async addTag(
    @CurrentCall() call: Call,
    @Arg('attribute', () => String, 'Its name, such as `project`. Letter case counts.') attribute: string,
  ): Promise<TagType> {
    const tag = await call.write((tenant) => addTag(tenant, attribute));
    this.keyRing.forget();
    return tag;
  }

  @Mutation(() => Boolean, {
    description: 'Stops reading a tag, and removes its values from all history, for good.',
  })
  @Allow(ADMINS)
  async removeTag(
    @CurrentCall() call: Call,
    @Arg('attribute', () => String, 'Its name.') attribute: string,
  ): Promise<boolean> {
    await call.write(async (tenant) => {
      const { list } = await removeTag(tenant, attribute);
      const using = (await listBudgets(tenant)).find(({ filter }) => filter[list]);
      if (using)
        throw new Refusal(
          'CONFLICT',
          `The budget "${using.name}" counts by this tag. Change that first.`,
          'attribute',
        );
    });
    this.keyRing.forget();
    return true;
  }
}
