import { definitionOf, isText } from '@tokentab/dimensions';
import { graphql, type Query, type ResultOf, useApi } from '../../api';
import { BILLING_NAMES, CATEGORY_NAMES, count } from '../../format';
import { type Dimension, NO_VALUE, useDimensionWords, useViewer } from '../../state';
import type { Budget, Condition } from './budget';

const LISTS = graphql(`
  query ConditionChoices($hasTeams: Boolean!, $hasCostCenters: Boolean!, $hasKeys: Boolean!) {
    org {
      teams @include(if: $hasTeams) { id name }
      costCenters @include(if: $hasCostCenters) { id name }
      keys @include(if: $hasKeys) { id name role revokedAt }
    }
  }
`);

type Lists = ResultOf<typeof LISTS>;

/** The teams, cost centres and keys, as far as they are wanted and the visitor may list them. */
export function useLists(wanted: Dimension[]): Query<Lists> {
  const { isAdmin, isOverseer } = useViewer();
  const has = {
    hasTeams: isOverseer && wanted.includes('TEAM'),
    hasCostCenters: isOverseer && wanted.includes('COST_CENTER'),
    hasKeys: isAdmin && wanted.includes('KEY'),
  };
  return useApi(LISTS, has, { pause: !Object.values(has).includes(true) });
}

/** The names of a dimension's ids or enum values. */
export function namesOf(dimension: Dimension, lists: Lists | undefined): Map<string, string> {
  if (dimension === 'CATEGORY') return new Map(Object.entries(CATEGORY_NAMES));
  if (dimension === 'BILLING_MODE') return new Map(Object.entries(BILLING_NAMES));
  const { teams, costCenters, keys } = lists?.org ?? {};
  const listed: Partial<Record<Dimension, { id: string; name: string }[]>> = {
    TEAM: teams,
    COST_CENTER: costCenters,
    KEY: keys?.map(({ id, name, revokedAt }) => ({ id, name: revokedAt ? `${name} (revoked)` : name })),
  };
  const named = (listed[dimension] ?? []).map(({ id, name }) => [id, name] as const);
  return new Map([...named, [NO_VALUE, `No ${definitionOf(dimension).noun[0]}`]]);
}

/** Their names say what they are, as "high" or "apollo" does not. */
const SELF_EVIDENT: Dimension[] = ['MODEL', 'REPOSITORY'];

/** Puts a condition of these budgets in words. Ids that the visitor can't look up are only counted. */
export function useConditionWords(budgets: Budget[]): (condition: Condition) => string {
  const { wordsFor } = useDimensionWords();
  const { data } = useLists(budgets.flatMap(({ filter }) => filter.map(({ dimension }) => dimension)));
  return ({ dimension, names }) => {
    if (SELF_EVIDENT.includes(dimension)) return names.join(' · ');
    const { title, one, several } = wordsFor(dimension);
    const known = namesOf(dimension, data);
    const shown = isText(dimension) ? names : names.map((name) => known.get(name));
    return shown.includes(undefined)
      ? `only ${count(names.length)} ${names.length === 1 ? one : several}`
      : `${title}: ${shown.join(', ')}`;
  };
}
