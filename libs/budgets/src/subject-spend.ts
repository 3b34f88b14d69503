import { NONE, type Reader } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import { Spend, spendBy, type SpendFilter, totalSpend } from '@tokentab/reports';
import { type Scoped, SUBJECT_KINDS } from './scope';
import { type Subject, THE_ORG } from './subjects';

export interface SubjectSpend {
  subject: Subject;
  spend: Spend;
}

/**
 * The spend of each subject that has any, and of a scope's only subject in any case. Given the members whose
 * totals moved, it reads only the subjects that they belong to. The scope has been through `afterMerges`.
 */
export async function spendInScope(
  reader: Reader,
  scoped: Scoped,
  filter: SpendFilter,
  movedIds?: number[],
): Promise<SubjectSpend[]> {
  const kind = SUBJECT_KINDS[scoped.scope];
  if (kind === 'org') return [{ subject: THE_ORG, spend: await totalSpend(reader, filter) }];

  const only = scoped.memberId ?? scoped.teamId;
  let ids = movedIds && kind === 'team' ? await teamsOf(reader, filter, movedIds) : movedIds;
  if (only !== null) ids = ids?.includes(only) === false ? [] : [only];
  if (ids?.length === 0) return [];

  const groups = await (kind === 'team'
    ? spendBy(reader, { ...filter, teamIds: ids }, ['TEAM'])
    : spendBy(reader, { ...filter, memberIds: ids }, ['MEMBER']));
  if (only !== null) return [{ subject: { kind, id: only }, spend: groups[0]?.spend ?? new Spend() }];
  return groups
    .filter(({ keys }) => keys[0] !== NONE)
    .map(({ keys, spend }) => ({ subject: { kind, id: keys[0] as number }, spend }));
}

/** The spend of subjects of one kind, split further by an axis. */
export async function splitSubjects(
  reader: Reader,
  subjects: Subject[],
  filter: SpendFilter,
  by: 'DAY' | 'MEMBER' | 'MODEL',
): Promise<(subject: Subject) => { key: unknown; spend: Spend }[]> {
  const idOf = (subject: Subject): number | undefined => (subject.kind === 'org' ? undefined : subject.id);
  const ids = subjects.flatMap((subject) => idOf(subject) ?? []);
  const groups = await (subjects[0]?.kind === 'org'
    ? spendBy(reader, filter, [by])
    : subjects[0]?.kind === 'team'
      ? spendBy(reader, { ...filter, teamIds: ids }, [by, 'TEAM'])
      : spendBy(reader, { ...filter, memberIds: ids }, [by, 'MEMBER']));
  const bySubject = groupedBy(groups, ({ keys }) => keys[1]);
  return (subject) =>
    (bySubject.get(idOf(subject)) ?? []).map(({ keys, spend }) => ({ key: keys[0], spend }));
}

async function teamsOf(reader: Reader, { from, to }: SpendFilter, memberIds: number[]): Promise<number[]> {
  return (await spendBy(reader, { from, to, memberIds }, ['TEAM'])).map(({ keys }) => keys[0] as number);
}
