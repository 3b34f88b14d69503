import { ID, Int, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { admitHeldRequests, dropHeldRequests, type HoldCause, listHeldRequests } from '@tokentab/ledger';
import { keyLabels, memberLabels } from '@tokentab/orgs';
import { countOf } from '@tokentab/platform';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { Arg, CountArg, describedEnum, Has, MayHave, OptionalArg, Reads } from '../graphql/fields';
import { Count, Moment, Usd } from '../graphql/scalars';
import { requestIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { MemberReferenceType } from '../statements/statement.types';

const HoldCauseEnum = describedEnum<HoldCause>('HoldCause', 'Why a request was held back.', {
  REPORTED_COST_TOO_LOW: "It has over 10 million tokens, and the client's own cost is under a tenth of ours.",
  NO_REPORTED_COST: 'It has over 100 million tokens, and the client gave no cost.',
  TOTAL_TOO_HIGH: "It costs over $10, and would take the organisation's total past $4 billion.",
});

@ObjectType('HeldRequest', { description: "A request that can't be true, and is in no figure." })
class HeldRequestType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => Moment, 'When it ended.') at!: Date;
  @MayHave(() => MemberReferenceType, 'Whose it is. Null in aggregate-only mode.')
  member!: MemberReferenceType | null;
  @MayHave(() => String, 'The key that it came under. Null in aggregate-only mode.') keyName!: string | null;
  @Has(() => String, 'Its model, as the client named it.') model!: string;
  @Has(() => HoldCauseEnum, 'Why it was held.') cause!: HoldCause;
  @Has(() => Count, 'The sum of its four token counts.') tokens!: number;
  @Has(() => Usd, 'What it would have cost when it came.') cost!: bigint;
  @MayHave(() => Usd, "The client's own figure.") reportedCost!: bigint | null;
}

@Resolver(() => OrgType)
@Allow(ADMINS)
export class HeldResolver {
  @Reads(() => [HeldRequestType], 'Requests that are held back, the latest to arrive first.', {
    rows: 'first',
  })
  heldRequests(
    @CurrentCall() call: Call,
    @CountArg('first', 100, 1000) first: number,
    @Arg('dropped', () => Boolean, 'Those that were dropped, in place of those that wait.', false)
    dropped: boolean,
    @OptionalArg('after', () => ID, 'The last id of the page before.') after?: string,
  ): Promise<HeldRequestType[]> {
    return call.read(async (reader) => {
      const beforeId = after === undefined ? undefined : requestIdFrom(after);
      const held = await listHeldRequests(reader, { first, dropped, beforeId });
      const named = reader.visibility.kind === 'everyone' ? held : [];
      const members = await memberLabels(
        reader,
        named.map(({ memberId }) => memberId),
      );
      const keys = await keyLabels(
        reader,
        named.map(({ keyId }) => keyId),
      );
      return held.map((request) => {
        const label = members.get(request.memberId);
        const member = label === undefined ? null : { id: request.memberId, label };
        return { ...request, member, keyName: keys.get(request.keyId) ?? null };
      });
    });
  }

  @Mutation(() => Int, { description: 'Counts held or dropped requests after all, and returns how many.' })
  admitHeldRequests(
    @CurrentCall() call: Call,
    @Arg('ids', () => [ID], 'Which ones.') ids: string[],
  ): Promise<number> {
    return call.write(async (tenant) =>
      noted(call, await admitHeldRequests(tenant, ids.map(requestIdFrom)), ids),
    );
  }

  @Mutation(() => Int, {
    description:
      'Settles that held requests stay out, and returns how many. They are kept, and can still be admitted.',
  })
  dropHeldRequests(
    @CurrentCall() call: Call,
    @OptionalArg('ids', () => [ID], 'Which ones. All, if left out.') ids?: string[],
  ): Promise<number> {
    return call.write(async (tenant) =>
      noted(call, await dropHeldRequests(tenant, ids?.map(requestIdFrom)), ids),
    );
  }
}

function noted(call: Call, count: number, ids: string[] = []): number {
  if (count === 0) call.change = undefined;
  call.noteInAudit({ count });
  const missed = new Set(ids).size - count;
  if (missed > 0) {
    const message = `${countOf(missed, 'id matches', 'ids match')} no held request. Someone may have settled it already.`;
    call.warn({ code: 'UNKNOWN_NAME', message, field: 'ids' });
  }
  return count;
}
