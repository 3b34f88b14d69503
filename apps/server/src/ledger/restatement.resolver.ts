import { Mutation, Resolver } from '@nestjs/graphql';
import {
  listRestatements,
  lockLedger,
  requestRestatement,
  type Restatement,
  scopeOf,
  takesAll,
} from '@tokentab/ledger';
import { ALWAYS, keyLabels, listMembers, minimumOf, type Reader } from '@tokentab/orgs';
import { countOf, momentsOf, notFound, Refusal } from '@tokentab/platform';
import { isTooFew, unless } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { onDays } from '../contract/contract-wording';
import { Arg, CountArg, Reads } from '../graphql/fields';
import { idFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { RestateInput, RestatementType } from './restatement.types';

@Resolver(() => OrgType)
export class RestatementResolver {
  @Reads(() => [RestatementType], 'Restatements of history, newest first.', { rows: 'first' })
  @Allow(OVERSEERS)
  restatements(
    @CurrentCall() call: Call,
    @CountArg('first', 20, 1000) first: number,
  ): Promise<RestatementType[]> {
    return call.read(async (reader) =>
      (await listRestatements(reader, first)).map((each) => shapeOf(reader, each)),
    );
  }

  @Mutation(() => RestatementType, {
    description:
      "Decides some stored requests afresh, by today's prices, roster and settings. Changes to those do it by themselves.",
  })
  @Allow(ADMINS)
  async restate(
    @CurrentCall() call: Call,
    @Arg('input', () => RestateInput, 'Which requests.') input: RestateInput,
  ): Promise<RestatementType> {
    const { from = ALWAYS.from, to = ALWAYS.to, models, sources } = input;
    if (from > to)
      throw new Refusal('BAD_USER_INPUT', `The range ends (${to}) before it starts (${from}).`, 'to');
    await call.checkNames({ models, sources });
    const [memberIds, keyIds] = [input.memberIds, input.keyIds].map(
      (ids) => ids && [...new Set(ids.map(idFrom))],
    );
    return call.write(async (reader) => {
      await lockLedger(reader);
      if (memberIds && (await listMembers(reader, memberIds)).length < memberIds.length) notFound('member');
      if (keyIds && (await keyLabels(reader, keyIds)).size < keyIds.length) notFound('key');
      const moments = momentsOf({ from, to }, reader.org.timeZone);
      const scope = { memberIds, keyIds, models, sources };
      return shapeOf(
        reader,
        await requestRestatement(reader, `An admin asked for it${onDays(input)}.`, scope, moments),
      );
    });
  }
}

function shapeOf(reader: Reader, restatement: Restatement): RestatementType {
  const { doneRequests, totalRequests, finishedAt, people } = restatement;
  const scope = scopeOf(restatement);
  const lists = { member: scope.memberIds, key: scope.keyIds, model: scope.models, source: scope.sources };
  const words = Object.entries(lists).flatMap(([noun, list]) => (list ? countOf(list.length, noun) : []));
  const isWithheld = isTooFew(people ?? undefined, minimumOf(reader));
  return {
    ...restatement,
    scope: takesAll(scope) ? 'Every request' : `The requests of ${words.join(' and ')}`,
    doneRequests: unless(isWithheld, doneRequests),
    totalRequests: unless(isWithheld, totalRequests),
    progress: finishedAt
      ? 1
      : Math.min(0.99, Math.floor((100 * Number(doneRequests)) / (Number(totalRequests) || 1)) / 100),
  };
}
