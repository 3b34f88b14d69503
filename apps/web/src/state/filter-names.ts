import { graphql, useApi } from '../api';
import { addDays } from '../format';
import { useViewer } from '../shell/viewer';
import { type Dimension, NO_VALUE, useFilter } from './filters';

// The address holds ids, so that no name gets into a history or a log.

const NAMES = graphql(`
  query FilterNames($members: [ID!]!, $isOverseer: Boolean!, $listsKeys: Boolean!) {
    org {
      members(ids: $members, includeMerged: true) { id name: label }
      teams @include(if: $isOverseer) { id name }
      costCenters @include(if: $isOverseer) { id name }
      keys @include(if: $listsKeys) { id name }
    }
  }
`);
const NAME_BY_SPEND = graphql(`
  query NameBySpend($filter: SpendFilter!, $by: Dimension!) {
    org { spend(filter: $filter) { breakdown(by: $by, top: 1) { rows { id: key name: label } } } }
  }
`);

const LONGEST_RANGE_DAYS = 3660;

/** Null where it names nothing that is open to the visitor, and undefined until that is known. */
type Name = string | null | undefined;

/** What to call the members, teams, cost centres and keys of the filters in force. Other dimensions have no entry. */
export function useFilterNames(): Map<Dimension, Name> {
  const { isAdmin, isOverseer, team, org } = useViewer();
  const { active } = useFilter();
  const idOf = (wanted: Dimension): string | undefined =>
    active.find(({ dimension, key }) => dimension === wanted && key !== NO_VALUE)?.key;
  const [memberId, teamId, costCenterId] = [idOf('MEMBER'), idOf('TEAM'), idOf('COST_CENTER')];
  const keyId = idOf('KEY');
  const listsKeys = isAdmin && keyId !== undefined;

  const lists = useApi(
    NAMES,
    { members: memberId ? [memberId] : [], isOverseer, listsKeys },
    { pause: !(memberId || listsKeys || (isOverseer && (teamId || costCenterId))) },
  );
  // Others can't list teams, cost centres or keys, and learn of one by its spend.
  const ever = { from: addDays(org.today, 1 - LONGEST_RANGE_DAYS), to: org.today };
  const spentInTeam = useApi(
    NAME_BY_SPEND,
    { filter: { ...ever, teamIds: [teamId ?? ''] }, by: 'TEAM' },
    { pause: !teamId || isOverseer || team !== null },
  );
  const spentInCostCenter = useApi(
    NAME_BY_SPEND,
    { filter: { ...ever, costCenterIds: [costCenterId ?? ''] }, by: 'COST_CENTER' },
    { pause: !costCenterId || isOverseer },
  );
  const spentUnderKey = useApi(
    NAME_BY_SPEND,
    { filter: { ...ever, keyIds: [keyId ?? ''] }, by: 'KEY' },
    { pause: !keyId || isAdmin },
  );

  const isLoading = [lists, spentInTeam, spentInCostCenter, spentUnderKey].some(({ loading }) => loading);
  const { members, teams, costCenters, keys } = lists.data?.org ?? {};
  const candidates = [
    ['MEMBER', memberId, members],
    ['TEAM', teamId, team ? [team] : (teams ?? spentInTeam.data?.org.spend.breakdown.rows)],
    ['COST_CENTER', costCenterId, costCenters ?? spentInCostCenter.data?.org.spend.breakdown.rows],
    ['KEY', keyId, keys ?? spentUnderKey.data?.org.spend.breakdown.rows],
  ] as const;
  return new Map(
    candidates.flatMap(([dimension, id, known = []]): [Dimension, Name][] => {
      const name = known.find((each) => each.id === id)?.name;
      return id ? [[dimension, name ?? (isLoading || lists.failure ? undefined : null)]] : [];
    }),
  );
}
