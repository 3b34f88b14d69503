import { type Dimension, flagOf, keyedBy, NO_VALUE, startingWith } from '@tokentab/dimensions';
import { useSearchParams } from 'wouter';
import type { Schema } from '../api';
import { useDimensionWords } from './dimension-words';
import { changedParams } from './params';
import { RANGE_PARAMS, useRange } from './range';

export type SpendFilter = Schema<'SpendFilter'>;
export { type Dimension, NO_VALUE };

/** In the order of the chips and the tabs. A dimension that is not named here comes last. */
// prettier-ignore
const SHOWN = startingWith([
  'MEMBER', 'TEAM', 'COST_CENTER', 'MODEL', 'VENDOR', 'PROVIDER', 'EFFORT', 'CATEGORY', 'SOURCE', 'BILLING_MODE',
  'CODING_AGENT', 'CLIENT_VERSION', 'REPOSITORY', 'SUBAGENT_TYPE',
]);

/** Each dimension's parameter in the address and its list in the API's filter. */
export const DIMENSIONS = keyedBy('name', SHOWN, ({ name, param, list, takes }) => ({
  param: param ?? flagOf(name),
  list: list satisfies keyof SpendFilter,
  takes,
}));

/** The titles of a ranked list's tabs. */
export const tabsOf = (list: 'groups' | 'tools' | 'work'): Partial<Record<Dimension, string>> =>
  Object.fromEntries(SHOWN.flatMap(({ name, tab }) => (tab?.[0] === list ? [[name, tab[1]]] : [])));

const SHARED_PARAMS = [...RANGE_PARAMS, ...Object.values(DIMENSIONS).map(({ param }) => param)];

export const decidesCategory = (dimension: Dimension): boolean =>
  dimension === 'CATEGORY' || dimension === 'SOURCE';

export interface FilterState {
  /** The range and the filters, as the API takes them. */
  filter: SpendFilter;
  active: { dimension: Dimension; key: string }[];
  /** False under a filter on categories or sources, of which narration is either all or nothing. */
  hasShares: boolean;
  /** Null removes the filter. */
  setFilter(dimension: Dimension, key: string | null): void;
  clearFilters(): void;
  /** A link to another page that keeps the range and the filters. */
  linkTo(path: string, changes?: Record<string, string | null>): string;
}

export function useFilter(): FilterState {
  const { range } = useRange();
  const [params, setParams] = useSearchParams();
  const { isInUse } = useDimensionWords();
  const active = (Object.keys(DIMENSIONS) as Dimension[]).flatMap((dimension) => {
    const key = params.get(DIMENSIONS[dimension].param);
    return key && isInUse(dimension) ? [{ dimension, key }] : [];
  });
  const change = (changes: [Dimension, string | null][]): void =>
    setParams((old) =>
      changedParams(
        old,
        Object.fromEntries(changes.map(([dimension, key]) => [DIMENSIONS[dimension].param, key])),
      ),
    );
  return {
    filter: {
      ...range,
      ...Object.fromEntries(active.map(({ dimension, key }) => [DIMENSIONS[dimension].list, [key]])),
    },
    active,
    hasShares: !active.some(({ dimension }) => decidesCategory(dimension)),
    setFilter: (dimension, key) => change([[dimension, key]]),
    clearFilters: () => change(active.map(({ dimension }) => [dimension, null])),
    linkTo(path, changes = {}) {
      const kept = new URLSearchParams([...params].filter(([name]) => SHARED_PARAMS.includes(name)));
      const search = changedParams(kept, changes).toString();
      return search ? `${path}?${search}` : path;
    },
  };
}
