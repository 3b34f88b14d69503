import { labelById, labelNames, memberById } from '@tokentab/orgs';
import { notFound, Refusal, type Rows, type Tenant } from '@tokentab/platform';

/** Whom a budget or a rule watches. */
export interface Scoped {
  scope: Rows.BudgetScope;
  teamId: number | null;
  memberId: number | null;
  /** A rule has none. */
  costCenterId?: number | null;
}

export const SUBJECT_KINDS = {
  ORG: 'org',
  TEAM: 'team',
  EACH_TEAM: 'team',
  MEMBER: 'member',
  EACH_MEMBER: 'member',
  COST_CENTER: 'costCenter',
  EACH_COST_CENTER: 'costCenter',
} as const;

/** How spend is narrowed and grouped by each kind of subject. */
export const SUBJECT_AXES = {
  member: { list: 'memberIds', axis: 'MEMBER' },
  team: { list: 'teamIds', axis: 'TEAM' },
  costCenter: { list: 'costCenterIds', axis: 'COST_CENTER' },
} as const;

/** The scope's one member, team or cost centre. */
export const onlyIdIn = ({ memberId, teamId, costCenterId }: Scoped): number | null =>
  memberId ?? teamId ?? costCenterId ?? null;

export const watchesMembers = (scope: Rows.BudgetScope | null): boolean =>
  scope !== null && SUBJECT_KINDS[scope] === 'member';

export async function checkScope(
  tenant: Tenant,
  { scope, teamId, memberId, costCenterId = null }: Scoped,
): Promise<void> {
  for (const [name, id, needs] of [
    ['teamId', teamId, 'TEAM'],
    ['memberId', memberId, 'MEMBER'],
    ['costCenterId', costCenterId, 'COST_CENTER'],
  ] as const) {
    if (scope === needs && id === null)
      throw new Refusal('BAD_USER_INPUT', `The scope ${needs} needs a ${name}.`, name);
    if (scope !== needs && id !== null)
      throw new Refusal(
        'BAD_USER_INPUT',
        `${name} goes with the scope ${needs}, and this one's is ${scope}.`,
        name,
      );
  }
  if (teamId !== null && !(await labelNames(tenant, 'TEAM')).has(teamId)) notFound('team');
  if (costCenterId !== null) await labelById(tenant, 'COST_CENTER', costCenterId);
  if (memberId !== null) await memberById(tenant, memberId);
}
