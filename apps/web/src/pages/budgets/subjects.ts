import type { Schema } from '../../api';
import { CostCenterPicker, MemberPicker, TeamPicker } from '../../parts/pickers';

export type SubjectField = 'memberId' | 'teamId' | 'costCenterId';

/** A kind of thing that can have a limit. */
export interface SubjectKind {
  /** What the API calls its id. */
  field: SubjectField;
  title: string;
  Picker: typeof MemberPicker;
}

const MEMBER: SubjectKind = { field: 'memberId', title: 'Member', Picker: MemberPicker };
const TEAM: SubjectKind = { field: 'teamId', title: 'Team', Picker: TeamPicker };
const COST_CENTER: SubjectKind = { field: 'costCenterId', title: 'Cost centre', Picker: CostCenterPicker };

type ByScope = Partial<Record<Schema<'BudgetScope'>, SubjectKind>>;

/** The scopes that name one subject. */
export const ONE: ByScope = { MEMBER, TEAM, COST_CENTER };
/** The scopes that give each subject a limit. */
export const EACH: ByScope = { EACH_MEMBER: MEMBER, EACH_TEAM: TEAM, EACH_COST_CENTER: COST_CENTER };

export const idOf = ({ memberId, teamId, costCenterId }: Record<SubjectField, string | null>): string =>
  memberId ?? teamId ?? costCenterId ?? '';
