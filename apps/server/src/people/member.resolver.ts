import { ID, Mutation, Resolver } from '@nestjs/graphql';
import { lockLedger } from '@tokentab/ledger';
import {
  idsWithEmail,
  KeyRing,
  listLabels,
  listMembers,
  type Member,
  memberById,
  mergeMembers,
  nameMember,
  unmergeMember,
  watchingRoles,
} from '@tokentab/orgs';
import { membersInView } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS, READERS } from '../access';
import { AfterIdArg, Arg, IdArg, OptionalArg, Reads } from '../graphql/fields';
import { idFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { PageSizeArg, ReadsPage, SearchArg } from './lookup';
import { LabelType, MemberKindEnum, MemberType } from './member.types';
import { followMerge, IdsArg, seatWarnings } from './merging';

@Resolver(() => OrgType)
export class MemberResolver {
  constructor(private readonly keyRing: KeyRing) {}

  @ReadsPage(
    () => [MemberType],
    'The members, oldest first: those whom the caller sees by person. An admin always gets all, to manage them.',
    5000,
  )
  @Allow(READERS)
  members(
    @CurrentCall() call: Call,
    @Arg('includeMerged', () => Boolean, 'Also list those that were merged into another.', false)
    includeMerged: boolean,
    @OptionalArg(
      'email',
      () => String,
      'Only the person with this email, in any letter case, after any merge.',
    )
    email?: string,
    @OptionalArg('ids', () => [ID], 'Only these.') ids?: string[],
    @OptionalArg('kinds', () => [MemberKindEnum], 'Only those of these kinds.') kinds?: Member['kind'][],
    @SearchArg('label or name') search?: string,
    @PageSizeArg() first?: number,
    @AfterIdArg() afterId?: number,
  ): Promise<MemberType[]> {
    return call.read(async (reader) => {
      const wanted = inAll([
        call.caller.role === 'ADMIN' ? undefined : await membersInView(reader),
        email === undefined ? undefined : await idsWithEmail(reader, email),
        ids?.map(idFrom),
      ]);
      return listMembers(reader, wanted, { includeMerged, kinds, search, first, afterId });
    });
  }

  @Reads(() => [LabelType], 'The teams, by name.', { rows: 1000 })
  @Allow(OVERSEERS)
  teams(@CurrentCall() call: Call): Promise<LabelType[]> {
    return call.read((tenant) => listLabels(tenant, 'TEAM'));
  }

  @Reads(() => [LabelType], 'The cost centres, by name.', { rows: 1000 })
  @Allow(OVERSEERS)
  costCenters(@CurrentCall() call: Call): Promise<LabelType[]> {
    return call.read((tenant) => listLabels(tenant, 'COST_CENTER'));
  }

  @Mutation(() => MemberType, {
    description: 'Names a member. The name is its label where no email is known.',
  })
  @Allow(ADMINS)
  nameMember(
    @CurrentCall() call: Call,
    @IdArg('id', 'The member.') id: number,
    @OptionalArg('name', () => String, 'Left out, the name is removed.') name?: string,
  ): Promise<MemberType> {
    return call.write(async (tenant) => {
      await nameMember(tenant, id, name ?? null);
      return memberById(tenant, id);
    });
  }

  @Mutation(() => MemberType, {
    description:
      'Makes one member count as another, in history too, and returns the other. The person has the wider of the two roles.',
  })
  @Allow(ADMINS)
  mergeMember(
    @CurrentCall() call: Call,
    @IdArg('id', 'The member that goes.') id: number,
    @IdArg('intoId', 'The member that stays.') intoId: number,
  ): Promise<MemberType> {
    return this.mergeMembers(call, [id], intoId);
  }

  @Mutation(() => MemberType, { description: 'As `mergeMember`, for many at once: all of them, or none.' })
  @Allow(ADMINS)
  async mergeMembers(
    @CurrentCall() call: Call,
    @IdsArg('The members that go.') ids: number[],
    @IdArg('intoId', 'The member that stays.') intoId: number,
  ): Promise<MemberType> {
    const member = await call.write(async (tenant) => {
      await lockLedger(tenant);
      call.warn(...(await watchingRoles(tenant, [...ids, intoId], () => mergeMembers(tenant, ids, intoId))));
      await followMerge(call, tenant, `${ids.length === 1 ? 'Two' : 'Several'} members were merged.`, ids);
      call.warn(
        ...(await seatWarnings(
          call,
          tenant,
          ids.map((id) => [id, intoId]),
        )),
      );
      call.noteInAudit({ count: ids.length });
      return memberById(tenant, intoId);
    });
    this.keyRing.forget();
    return member;
  }

  @Mutation(() => MemberType, {
    description:
      'Undoes a merge. The member gets back its history, but for days that were sealed meanwhile, and each its own role.',
  })
  @Allow(ADMINS)
  async unmergeMember(
    @CurrentCall() call: Call,
    @IdArg('id', 'The member that was merged.') id: number,
  ): Promise<MemberType> {
    const member = await call.write(async (tenant) => {
      await lockLedger(tenant);
      const intoId = (await memberById(tenant, id)).mergedIntoId ?? id;
      call.noteInAudit({ intoId });
      call.warn(...(await watchingRoles(tenant, [id, intoId], () => unmergeMember(tenant, id))));
      await followMerge(call, tenant, 'A merge was undone.', [id, intoId]);
      return memberById(tenant, id);
    });
    this.keyRing.forget();
    return member;
  }
}

/** The ids that are in every list that is given. Undefined where none is. */
function inAll(lists: (number[] | undefined)[]): number[] | undefined {
  const [first, ...others] = lists.filter((list) => list !== undefined).map((list) => new Set(list));
  return first && [...first].filter((id) => others.every((other) => other.has(id)));
}
