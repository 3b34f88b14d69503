import { loadMerges, type Reader, seesWholeOrg, teamOf } from '@tokentab/orgs';
import { membersInView } from '@tokentab/reports';
import { type Budget, loadBudgets } from './load';

/** A member gets the budgets on themselves, and a team lead those on the team and its members. */
export async function listBudgets(reader: Reader, id?: number): Promise<Budget[]> {
  const budgets = await loadBudgets(reader, id);
  if (seesWholeOrg(reader.visibility)) return budgets;

  const teamId = teamOf(reader.visibility);
  const people = new Set(await membersInView(reader));
  const merges = await loadMerges(reader);
  const sees = (memberId: number | null): boolean =>
    memberId !== null && people.has(merges.personOf(memberId));
  return budgets
    .filter((budget) => {
      if (budget.scope === 'EACH_MEMBER') return true;
      if (budget.scope === 'EACH_TEAM') return teamId !== undefined;
      return budget.teamId === teamId || sees(budget.memberId);
    })
    .map((budget) => ({
      ...budget,
      exceptions: budget.exceptions.filter(({ memberId }) => sees(memberId)),
      groupLimits: budget.groupLimits.filter(({ labelId }) => labelId === teamId),
    }));
}
