import { ID, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { rearmAlerts } from '@tokentab/budgets';
import {
  listVoidings,
  backlogIn,
  lockLedger,
  undoVoiding,
  type Voiding,
  voidRequests,
} from '@tokentab/ledger';
import { minimumOf, orgOf, type Reader } from '@tokentab/orgs';
import { checkedName, countOf, type DayRange, momentsOf, Refusal, type Warning } from '@tokentab/platform';
import { type Figure, isTooFew, pickRequests, WITHHELD } from '@tokentab/reports';
import { closedMonths } from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import {
  AfterIdArg,
  Arg,
  CountArg,
  Has,
  IdArg,
  MayHave,
  MayWithhold,
  OptionalArg,
  Reads,
} from '../graphql/fields';
import { Count, LocalDay, Moment, Usd } from '../graphql/scalars';
import { requestIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { filterFrom, SpendFilterInput } from '../spend/filter';
import { SelectedNames } from '../spend/selected-parts';

@ObjectType('Voiding', { description: 'Requests that an admin took out of every figure.' })
class VoidingType {
  @MayHave(() => ID, 'Its id. Null for a dry run, and where nothing matched.') id!: number | null;
  @MayWithhold(() => Count, 'How many.') requests!: Figure<number>;
  @MayWithhold(() => Usd, 'What they cost when they were voided.') cost!: Figure;
  @Has(() => String, 'Why.') reason!: string;
  @MayHave(() => LocalDay, 'The day of the first.') firstDay!: string | null;
  @MayHave(() => LocalDay, 'The day of the last.') lastDay!: string | null;
  @MayHave(() => Moment, 'When they were voided.') createdAt!: Date | null;
  @MayHave(() => Moment, 'When they were put back.') undoneAt!: Date | null;
}

@Resolver(() => OrgType)
export class VoidingResolver {
  @Reads(() => [VoidingType], 'Voidings, newest first.', { rows: 'first' })
  @Allow(OVERSEERS)
  voidings(
    @CurrentCall() call: Call,
    @CountArg('first', 50, 1000) first: number,
    @AfterIdArg() beforeId?: number,
  ): Promise<VoidingType[]> {
    return call.read(async (reader) =>
      (await listVoidings(reader, { first, beforeId })).map((each) => shapeOf(reader, each)),
    );
  }

  @Mutation(() => VoidingType, {
    description:
      "Takes the matching requests out of every figure, and keeps them, so that it can be undone. Sending them again doesn't bring them back. In a closed month it makes an adjustment, and on a sealed day it is a CONFLICT.",
  })
  @Allow(ADMINS)
  async voidRequests(
    @CurrentCall() call: Call,
    @SelectedNames() selected: Set<string>,
    @Arg('filter', () => SpendFilterInput, 'Which requests: 100,000 at most.') typed: SpendFilterInput,
    @Arg('reason', () => String, 'Why, for the audit log.') givenReason: string,
    @Arg('dryRun', () => Boolean, 'Only say what it would take.', false) dryRun: boolean,
    @OptionalArg('requestIds', () => [ID], "Of those, only these, by a `Request`'s id.")
    requestIds?: string[],
  ): Promise<VoidingType> {
    const filter = filterFrom(typed);
    const reason = checkedName(givenReason, 'reason');
    await call.checkNames(typed);
    const work = async (reader: Reader): Promise<VoidingType> => {
      if (!dryRun) await lockLedger(reader);
      const picked = await pickRequests(reader, filter, requestIds?.map(requestIdFrom));
      const tried = { ...picked, id: null, reason, createdAt: null, undoneAt: null };
      checkAnswerable(reader, tried, selected);
      if (!isWithheld(reader, tried)) call.warn(...missed(picked.requests, requestIds));
      call.warn(...(await uncounted(reader, filter, call.now)));
      const { firstDay, lastDay } = picked;
      if (firstDay && lastDay) call.warn(...(await adjusting(reader, firstDay, lastDay)));
      if (dryRun || !firstDay || !lastDay) {
        call.change = undefined;
        return shapeOf(reader, tried);
      }
      const voiding = await voidRequests(reader, { ...picked, firstDay, lastDay }, reason, call.now);
      await rearmAlerts(reader, call.now);
      return shapeOf(reader, voiding);
    };
    return dryRun ? call.readApart(work) : call.write(work);
  }

  @Mutation(() => VoidingType, { description: "Puts a voiding's requests back, at today's prices." })
  @Allow(ADMINS)
  undoVoiding(
    @CurrentCall() call: Call,
    @SelectedNames() selected: Set<string>,
    @IdArg('id', 'The voiding.') id: number,
  ): Promise<VoidingType> {
    return call.write(async (reader) => {
      const voiding = await undoVoiding(reader, id, call.now);
      checkAnswerable(reader, voiding, selected);
      return shapeOf(reader, voiding);
    });
  }
}

const isWithheld = (reader: Reader, { people }: Voiding): boolean => isTooFew(people, minimumOf(reader));

function shapeOf(reader: Reader, voiding: Voiding): VoidingType {
  if (!isWithheld(reader, voiding)) return voiding;
  return { ...voiding, requests: WITHHELD, cost: WITHHELD, firstDay: null, lastDay: null };
}

/** An error in the answer would read as if nothing had changed. */
function checkAnswerable(reader: Reader, voiding: Voiding, selected: Set<string>): void {
  if (!isWithheld(reader, voiding) || !(selected.has('requests') || selected.has('cost'))) return;
  throw new Refusal(
    'GROUP_TOO_SMALL',
    "These are too few people's requests for their figures to be shown, and nothing was changed. Ask for requestsOrNull and costOrNull instead.",
  );
}

function missed(found: number, requestIds?: string[]): Warning[] {
  const count = new Set(requestIds).size - found;
  if (count <= 0)
    return found > 0 ? [] : [{ code: 'UNKNOWN_NAME', message: 'No request matches.', field: 'filter' }];
  const message = `${countOf(count, 'id matches', 'ids match')} no request that the filter takes. The ids are those of spend.requests.`;
  return [{ code: 'UNKNOWN_NAME', message, field: 'requestIds' }];
}

async function uncounted(reader: Reader, days: DayRange, now: Date): Promise<Warning[]> {
  const { waiting, live, failed } = await backlogIn(
    reader,
    momentsOf(days, (await orgOf(reader)).timeZone),
    now,
  );
  if (waiting + live + failed === 0) return [];
  const message = `Telemetry for these days is acknowledged and not counted yet (${countOf(waiting + live + failed, 'batch', 'batches')}). A voiding doesn't take that.`;
  return [{ code: 'SIDE_EFFECT', message }];
}

async function adjusting(reader: Reader, firstDay: string, lastDay: string): Promise<Warning[]> {
  const closed = (await closedMonths(reader)).filter(
    ({ month }) => month >= firstDay.slice(0, 7) && month <= lastDay.slice(0, 7),
  );
  return closed.map(({ month }) => ({
    code: 'SIDE_EFFECT',
    message: `${month} is closed, so its statement stays as it is, and the next open one has an adjustment.`,
  }));
}
