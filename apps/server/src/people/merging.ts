import { Args, ID } from '@nestjs/graphql';
import { noteMerge, requestRestatement } from '@tokentab/ledger';
import {
  type CallerReader,
  listMembers,
  loadRoster,
  type Member,
  severalSeats,
  underSeat,
} from '@tokentab/orgs';
import { countOf, dayAt, groupedBy, Refusal, type Warning } from '@tokentab/platform';
import type { Call } from '../access';
import { idFrom } from '../ids';

const MAX_IDS = 10_000;
const MAX_WARNINGS = 5;

export const IdsArg = (description: string, nullable = false): ParameterDecorator =>
  Args(
    'ids',
    { type: () => [ID], description, nullable },
    {
      transform(ids?: string[]) {
        if (ids && (ids.length === 0 || ids.length > MAX_IDS))
          throw new Refusal('BAD_USER_INPUT', `Give from 1 to ${countOf(MAX_IDS, 'id')}.`, 'ids');
        return ids && [...new Set(ids.map(idFrom))];
      },
    },
  );

/** Has history follow a change to who these members count as. */
export async function followMerge(
  call: Call,
  tenant: CallerReader,
  reason: string,
  memberIds: number[],
): Promise<void> {
  await requestRestatement(tenant, reason, { memberIds });
  await noteMerge(tenant, dayAt(call.now, tenant.org.timeZone));
}

/** What some merges have done to seats and to cash. */
export async function seatWarnings(
  call: Call,
  tenant: CallerReader,
  merges: [id: number, intoId: number][],
): Promise<Warning[]> {
  const members = new Map((await listMembers(tenant, merges.flat())).map((member) => [member.id, member]));
  const memberOf = (id: number): Member => members.get(id) as Member;
  const byPerson = groupedBy(merges, ([, intoId]) => intoId);
  const roster = await loadRoster(tenant, [...byPerson.keys()]);
  const warnings = [...byPerson].flatMap(([intoId, own]) => [
    ...severalSeats(roster, memberOf(intoId), dayAt(call.now, tenant.org.timeZone)),
    ...own.flatMap(([id]) => underSeat(roster, memberOf(id), memberOf(intoId))),
  ]);
  const untold = warnings.splice(MAX_WARNINGS).length;
  if (untold > 0)
    warnings.push({ code: 'SIDE_EFFECT', message: `And ${countOf(untold, 'more warning')} about seats.` });
  return warnings;
}
