import { InputType, Int, Mutation, Resolver } from '@nestjs/graphql';
import { eraseMember, tagValuesAbout } from '@tokentab/ledger';
import {
  deleteOrg,
  idsOfPerson,
  KeyRing,
  listKeys,
  listMembers,
  memberById,
  type Org,
  updatePrivacy,
} from '@tokentab/orgs';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { Arg, IdArg, MayHave, Reads } from '../graphql/fields';
import { OrgType, PrivacyModeEnum } from '../orgs/org.types';
import { MemberType } from '../people/member.types';
import { ErasurePreviewType } from './erasure.types';
import { leftoversOf, warningOf } from './leftovers';

@InputType({ description: 'Changes to privacy. What is left out stays.' })
class UpdatePrivacyInput {
  @MayHave(() => PrivacyModeEnum, 'Who sees figures by person.') privacyMode?: Org['privacyMode'];
  @MayHave(() => Int, 'The fewest people that a figure may cover in aggregate-only mode: 2 or more.')
  minGroupSize?: number;
  @MayHave(
    () => Int,
    'How many days single requests are kept: 100 or more, or 0 for ever. Older ones are purged for good.',
  )
  retentionDays?: number;
}

@Resolver(() => OrgType)
@Allow(ADMINS)
export class PrivacyResolver {
  constructor(private readonly keyRing: KeyRing) {}

  @Mutation(() => OrgType, {
    description: 'Sets who sees figures by person, and how long requests are kept.',
  })
  updatePrivacy(
    @CurrentCall() call: Call,
    @Arg('input', () => UpdatePrivacyInput, 'The changes.') input: UpdatePrivacyInput,
  ): Promise<OrgType> {
    const retentionDays = input.retentionDays === 0 ? null : input.retentionDays;
    return call.write((tenant) => updatePrivacy(tenant, { ...input, retentionDays }));
  }

  @Reads(() => ErasurePreviewType, 'What `eraseMember` would do, and what it would leave.', { rows: 100 })
  erasurePreview(
    @CurrentCall() call: Call,
    @IdArg('memberId', 'The member.') id: number,
  ): Promise<ErasurePreviewType> {
    return call.read(async (reader) => {
      const ids = await idsOfPerson(reader, (await memberById(reader, id)).id);
      const keys = await listKeys(reader, call.now);
      return {
        members: await listMembers(reader, ids),
        keys: keys.filter(
          ({ memberId, revokedAt }) => memberId !== null && ids.includes(memberId) && !revokedAt,
        ),
        tagValues: (await tagValuesAbout(reader, id)).going.length,
        leftovers: await leftoversOf(reader, id, call.now),
      };
    });
  }

  @Mutation(() => MemberType, {
    description:
      'Erases, for good, who a member and all merged with it are, and revokes their keys. Their totals stay. A warning names each leftover of `erasurePreview`.',
  })
  async eraseMember(@CurrentCall() call: Call, @IdArg('id', 'The member.') id: number): Promise<MemberType> {
    const leftovers = await call.read((reader) => leftoversOf(reader, id, call.now));
    const member = await call.write(async (tenant) =>
      memberById(tenant, await eraseMember(tenant, id, call.now)),
    );
    this.keyRing.forget();
    call.warn(...leftovers.map(warningOf));
    return member;
  }

  @Mutation(() => Boolean, { description: 'Deletes the organisation and all of its data, for good.' })
  async deleteOrg(
    @CurrentCall() call: Call,
    @Arg('name', () => String, "The organisation's name, to confirm.") name: string,
  ): Promise<boolean> {
    await call.write((tenant) => deleteOrg(tenant, name));
    this.keyRing.forget();
    return true;
  }
}
