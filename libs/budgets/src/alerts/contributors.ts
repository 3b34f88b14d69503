import type { Reader } from '@tokentab/orgs';
import { groupedBy, rankedBy } from '@tokentab/platform';
import { Spend, type SpendFilter } from '@tokentab/reports';
import type { Contributor } from '../payload/parts';
import { splitSubjects, type SubjectSpend } from '../subject-spend';
import { type Subject, subjectKey } from '../subjects';

const TOP = 5;

/** What a trigger's figure is made of: members for a group, and models for a person. */
export interface Explained {
  shares: SubjectSpend[];
}

/** The triggers' subjects are all of one kind, and those of one period have the same filter. */
export async function explained<F extends { subject: Subject; period: string; filter: SpendFilter }>(
  reader: Reader,
  triggers: F[],
): Promise<(F & Explained)[]> {
  const results: (F & Explained)[][] = [];
  for (const inPeriod of groupedBy(triggers, ({ period }) => period).values()) {
    const { subject, filter } = inPeriod[0] as F;
    const kind = subject.kind === 'member' ? 'model' : 'member';
    const subjects = inPeriod.map((trigger) => trigger.subject);
    const split = await splitSubjects(reader, subjects, filter, kind === 'model' ? 'MODEL' : 'MEMBER');
    results.push(
      inPeriod.map((trigger) => ({
        ...trigger,
        // The same figures, which now know who is behind them.
        ...(kind === 'member' && { spend: spendOf(split(trigger.subject)) }),
        shares: split(trigger.subject).map(({ key, spend }) => ({
          subject: { kind, id: key as number },
          spend,
        })),
      })),
    );
  }
  return results.flat();
}

export const spendOf = (triggers: { spend: Spend }[]): Spend => Spend.of(triggers.map(({ spend }) => spend));

export function topContributors(
  triggers: Explained[],
  part: (spend: Spend) => Spend = (spend) => spend,
): Contributor[] {
  const bySubject = groupedBy(
    triggers.flatMap(({ shares }) => shares),
    ({ subject }) => subjectKey(subject),
  );
  const costs = [...bySubject.values()].map((shares) => ({
    subject: (shares[0] as SubjectSpend).subject,
    cost: part(spendOf(shares)).cost,
  }));
  return rankedBy(costs, ({ cost }) => cost)
    .filter(({ cost }) => cost > 0n)
    .slice(0, TOP);
}
