import { Int, Mutation, Resolver } from '@nestjs/graphql';
import { lockLedger } from '@tokentab/ledger';
import {
  acceptOffers,
  ALWAYS,
  listLinks,
  listMembers,
  type Member,
  outsideAddresses,
  ownDomains,
  type Reader,
  undoLink,
} from '@tokentab/orgs';
import { spendBy } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { AfterIdArg, Arg, IdArg, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import { InstallationLinkType, OutsideAddressType } from './link.types';
import { PageSizeArg, ReadsPage } from './lookup';
import { followMerge, IdsArg, seatWarnings } from './merging';

@Resolver(() => OrgType)
@Allow(ADMINS)
export class LinkResolver {
  @ReadsPage(
    () => [InstallationLinkType],
    'The links that have something to give or gave it, oldest first.',
    1000,
  )
  installationLinks(
    @CurrentCall() call: Call,
    @Arg('offersOnly', () => Boolean, 'Only those that offer earlier history.', false) offersOnly: boolean,
    @PageSizeArg() first?: number,
    @AfterIdArg() afterId = 0,
  ): Promise<InstallationLinkType[]> {
    return call.read(async (reader) => {
      const links = (await listLinks(reader))
        .filter(({ id, offeredMemberId }) => id > afterId && (!offersOnly || offeredMemberId !== undefined))
        .slice(0, first);
      const offeredIds = links.flatMap(({ offeredMemberId }) => offeredMemberId ?? []);
      const memberOf = await memberFinder(reader, [...offeredIds, ...links.map(({ memberId }) => memberId)]);
      const costs = await costsOf(reader, offeredIds);
      return links.map((link) => ({
        ...link,
        member: memberOf(link.memberId) as Member,
        offered: memberOf(link.offeredMemberId),
        offeredCost: costs && link.offeredMemberId ? (costs.get(link.offeredMemberId) ?? 0n) : null,
      }));
    });
  }

  @Reads(
    () => [String],
    "The domains of the organisation's own addresses. Until `updateOrg` sets them, the commonest in the roster, or else among the members.",
  )
  emailDomains(@CurrentCall() call: Call): Promise<string[]> {
    return call.read((reader) => ownDomains(reader, reader.org));
  }

  @ReadsPage(
    () => [OutsideAddressType],
    'Private and no-reply addresses, oldest first. One leaves the list when it is merged or on the roster.',
    1000,
  )
  outsideAddresses(
    @CurrentCall() call: Call,
    @PageSizeArg() first?: number,
    @AfterIdArg() afterId = 0,
  ): Promise<OutsideAddressType[]> {
    return call.read(async (reader) => {
      const found = (await outsideAddresses(reader, await ownDomains(reader, reader.org)))
        .filter(({ memberId }) => memberId > afterId)
        .slice(0, first);
      const memberOf = await memberFinder(
        reader,
        found.flatMap(({ memberId, likelyMemberId }) => [memberId, likelyMemberId ?? memberId]),
      );
      return found.map((address) => ({
        member: memberOf(address.memberId) as Member,
        likely: memberOf(address.likelyMemberId),
      }));
    });
  }

  @Mutation(() => Int, {
    description: 'Gives what installations sent before their link to the same person, and returns how many.',
  })
  acceptLinkOffers(
    @CurrentCall() call: Call,
    @IdsArg('The links. Left out, all that offer something.', true) ids?: number[],
  ): Promise<number> {
    return call.write(async (tenant) => {
      await lockLedger(tenant);
      const offers = await acceptOffers(tenant, ids);
      call.noteInAudit({ count: offers.length });
      if (offers.length === 0) return 0;
      const merged = offers.map(({ offeredMemberId }) => offeredMemberId);
      await followMerge(call, tenant, "Installations' earlier history was linked.", merged);
      const pairs = offers.map(({ offeredMemberId, memberId }): [number, number] => [
        offeredMemberId,
        memberId,
      ]);
      call.warn(...(await seatWarnings(call, tenant, pairs)));
      return offers.length;
    });
  }

  @Mutation(() => Boolean, {
    description:
      'Gives all that an installation sent without a name back to it, accepted history too, and never links it again.',
  })
  undoLink(@CurrentCall() call: Call, @IdArg('id', 'The link.') id: number): Promise<boolean> {
    return call.write(async (tenant) => {
      await lockLedger(tenant);
      const memberIds = await undoLink(tenant, id);
      call.noteInAudit({ anonymousId: memberIds[0], memberId: memberIds[1] });
      await followMerge(call, tenant, 'A link was undone.', memberIds);
      return true;
    });
  }
}

async function memberFinder(reader: Reader, ids: number[]): Promise<(id?: number) => Member | null> {
  const members = new Map<unknown, Member>(
    (await listMembers(reader, ids)).map((member) => [member.id, member]),
  );
  return (id) => members.get(id) ?? null;
}

async function costsOf(reader: Reader, memberIds: number[]): Promise<Map<unknown, bigint> | undefined> {
  if (reader.visibility.kind !== 'everyone') return undefined;
  const groups = await spendBy(reader, { ...ALWAYS, memberIds }, ['MEMBER'], ['costNanos']);
  return new Map(groups.map(({ keys, spend }) => [keys[0], spend.cost]));
}
