import { labelNames, memberLabels, orgOf } from '@tokentab/orgs';
import type { Tenant } from '@tokentab/platform';
import { loadSourceStems } from './source-stems';

/** Whom or what a figure is about. */
export type Subject =
  | { kind: 'org' }
  | { kind: 'member' | 'team' | 'costCenter' | 'model' | 'source'; id: number }
  | { kind: 'session'; id: number; memberId: number };

export const THE_ORG: Subject = { kind: 'org' };

export const subjectKey = (subject: Subject): string =>
  subject.kind === 'org' ? 'org' : `${subject.kind} ${subject.id}`;

/** The id in a subject's key, if the subject is of this kind. */
export function idInKey(kind: 'member' | 'model' | 'session', key: string): number | undefined {
  const [kindInKey, id] = key.split(' ');
  return kindInKey === kind ? Number(id) : undefined;
}

/** The member, where the subject is one person or one person's work. */
export function personIn(subject: Subject): number | undefined {
  if (subject.kind === 'session') return subject.memberId;
  return subject.kind === 'member' ? subject.id : undefined;
}

/** Today's names for these subjects. */
export async function subjectNamer(
  tenant: Tenant,
  subjects: Subject[],
): Promise<(subject: Subject) => string> {
  const has = (kind: Subject['kind']): boolean => subjects.some((subject) => subject.kind === kind);
  const people = subjects.flatMap((subject) => personIn(subject) ?? []);
  const org = has('org') ? await orgOf(tenant) : undefined;
  const names = {
    member: people.length > 0 ? await memberLabels(tenant, people) : undefined,
    team: has('team') ? await labelNames(tenant, 'TEAM') : undefined,
    costCenter: has('costCenter') ? await labelNames(tenant, 'COST_CENTER') : undefined,
    model: has('model') ? await labelNames(tenant, 'MODEL') : undefined,
  };
  const stems = has('source') ? await loadSourceStems(tenant) : undefined;
  const named = (kind: keyof typeof names, id: number): string => names[kind]?.get(id) ?? `${kind} ${id}`;
  return (subject) => {
    if (subject.kind === 'org') return org?.name ?? '';
    if (subject.kind === 'source') return stems?.get(subject.id)?.name ?? '';
    if (subject.kind === 'session') return `${named('member', subject.memberId)}, session ${subject.id}`;
    return named(subject.kind, subject.id);
  };
}
