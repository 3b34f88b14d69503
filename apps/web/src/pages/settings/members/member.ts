import { graphql, type ResultOf, type Schema } from '../../../api';

export const MEMBERS = graphql(`
  query Members {
    org {
      members(includeMerged: true) { id label name kind erased mergedIntoId }
      roster { member { id } periods { from to team costCenter } }
    }
  }
`);

type Listed = ResultOf<typeof MEMBERS>['org']['members'][number];
export type Group = keyof typeof GROUPS;
export type Member = Listed & { group: Group };

export const KNOWN_BY: Record<Schema<'MemberKind'>, string> = {
  EMAIL: 'Email',
  ENDUSER: 'enduser.id or another name',
  ACCOUNT: 'Account id',
  INSTALLATION: 'One installation',
  KEY: 'The ingest key alone',
  WORKLOAD: 'The name on its keys',
};

export const GROUPS = {
  ALL: 'All',
  PERSON: 'People',
  WORKLOAD: 'Workloads',
  ANONYMOUS: 'Anonymous',
  MERGED: 'Merged',
};

function ownGroup({ kind, name }: Listed): Group {
  if (kind === 'WORKLOAD') return 'WORKLOAD';
  return kind === 'KEY' || (kind === 'INSTALLATION' && !name) ? 'ANONYMOUS' : 'PERSON';
}

/** Merged members stand apart, so that each other group lists only what is left to deal with. */
export function withGroups(members: Listed[]): Member[] {
  const holdsPerson = new Set(
    members.filter((one) => ownGroup(one) === 'PERSON').map(({ mergedIntoId }) => mergedIntoId),
  );
  return members.map((member) => {
    if (member.mergedIntoId) return { ...member, group: 'MERGED' };
    const group = ownGroup(member);
    return { ...member, group: group === 'ANONYMOUS' && holdsPerson.has(member.id) ? 'PERSON' : group };
  });
}

export const isSelectable = ({ erased, mergedIntoId }: Member): boolean => !erased && !mergedIntoId;
