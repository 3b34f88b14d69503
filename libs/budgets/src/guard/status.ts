import { loadMerges, memberLabels, minimumOf, orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { addDays, dateFromDay, dayAt, fiscalPeriodAround } from '@tokentab/platform';
import { spendSinceEach, sumColumns } from '@tokentab/reports';
import type { Budget } from '../budgets/load';
import { standingsIn } from '../budgets/standings';
import { countedBy } from './judge';
import { storedVerdicts } from './verdicts';

/** Some members. In aggregate-only mode they are only counted. */
export interface Some {
  count: number;
  members: { id: number; label: string }[];
}

export interface GuardStatus {
  /** Of those whose spend the budget counted lately. */
  asking: Some;
  notAsking: Some;
  stopped: Some;
  spentPastStop: Some;
}

const LATELY_DAYS = 7;
const MAX_NAMED = 500;
/** For the request that was under way, and the verdict's own way to the hook. */
const GRACE_MS = 60_000;

/** For a reader who oversees the organisation. */
export async function guardStatus(reader: Reader, budget: Budget, now: Date): Promise<GuardStatus> {
  const { orgId, tx } = reader;
  const everyone = readerOfEveryone(reader);
  const org = await orgOf(reader);
  const today = dayAt(now, org.timeZone);
  const days = fiscalPeriodAround(today, budget.period, org);
  const counted = countedBy(budget, await standingsIn(everyone, budget, days, now), days);
  const lately = addDays(today, -LATELY_DAYS);
  const spenders = (await sumColumns(everyone, { ...counted, from: lately }, ['MEMBER'], []))
    .keys[0] as number[];
  const merges = await loadMerges(reader);
  const askers = await tx.guardAsker.findMany({
    where: { orgId, utcDay: { gte: dateFromDay(lately) } },
    select: { memberId: true },
  });
  const asking = new Set(askers.map(({ memberId }) => merges.personOf(memberId)));

  const stop = (await storedVerdicts(reader)).find(
    (verdict) => verdict.action === 'STOP' && verdict.budget?.id === budget.id,
  );
  const spans = (stop?.members ?? []).map(([memberId, sinceMs]) => ({
    memberId,
    since: new Date(sinceMs + GRACE_MS),
  }));
  const sessionIds = stop?.sessions.map(([id]) => id);
  const past =
    spans.length > 0
      ? await spendSinceEach(everyone, { ...days, sessionIds, billingModes: counted.billingModes }, spans)
      : [];

  const some = async (all: (number | undefined)[]): Promise<Some> => {
    const ids = [...new Set(all)] as number[];
    const labels = await memberLabels(reader, minimumOf(reader) ? [] : ids);
    const members = [...labels]
      .map(([id, label]) => ({ id, label }))
      .sort((a, b) => a.label.localeCompare(b.label));
    return { count: ids.length, members: members.slice(0, MAX_NAMED) };
  };
  return {
    asking: await some(spenders.filter((id) => asking.has(id))),
    notAsking: await some(spenders.filter((id) => !asking.has(id))),
    stopped: await some([
      ...spans.map(({ memberId }) => memberId),
      ...(stop?.sessions ?? []).map(([, memberId]) => memberId),
    ]),
    spentPastStop: await some(past.map(({ keys }) => spans[keys[0] as number]?.memberId)),
  };
}
