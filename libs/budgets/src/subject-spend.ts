import type { Dimension } from '@tokentab/dimensions';
import { NONE, type Reader } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import { type Part, Spend, spendBy, type SpendFilter, totalSpend } from '@tokentab/reports';
import { onlyIdIn, type Scoped, SUBJECT_AXES, SUBJECT_KINDS } from './scope';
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
  parts?: Part[],
): Promise<SubjectSpend[]> {
  const kind = SUBJECT_KINDS[scoped.scope];
  if (kind === 'org') return [{ subject: THE_ORG, spend: await totalSpend(reader, filter, parts) }];

  const only = onlyIdIn(scoped);
  const { list, axis } = SUBJECT_AXES[kind];
  let ids = movedIds && kind !== 'member' ? await groupsOf(reader, filter, movedIds, axis) : movedIds;
  if (only !== null) ids = ids?.includes(only) === false ? [] : [only];
  if (ids?.length === 0) return [];

  const groups = await spendBy(reader, { ...filter, [list]: ids }, [axis], parts);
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
  const kind = subjects[0]?.kind;
  const { list, axis } = SUBJECT_AXES[kind === 'team' || kind === 'costCenter' ? kind : 'member'];
  const groups = await (kind === 'org'
    ? spendBy(reader, filter, [by])
    : spendBy(reader, { ...filter, [list]: ids }, [by, axis]));
  const bySubject = groupedBy(groups, ({ keys }) => keys[1]);
  return (subject) =>
    (bySubject.get(idOf(subject)) ?? []).map(({ keys, spend }) => ({ key: keys[0], spend }));
}

async function groupsOf(
  reader: Reader,
  { from, to }: SpendFilter,
  memberIds: number[],
  axis: Dimension,
): Promise<number[]> {
  return (await spendBy(reader, { from, to, memberIds }, [axis])).map(({ keys }) => keys[0] as number);
}
