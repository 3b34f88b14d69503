import type { ReactNode } from 'react';
import { BILLING_NAMES, CATEGORY_NAMES } from '../format';
import { type Dimension, useDimensionWords, useFilter, useFilterNames } from '../state';
import { Button } from './button';
import { Icon } from './icon';

/** What to call a row of a breakdown. */
export function rowName(dimension: Dimension, key: string | null, label: string): string {
  const names: Partial<Record<Dimension, Record<string, string>>> = {
    CATEGORY: CATEGORY_NAMES,
    BILLING_MODE: BILLING_NAMES,
  };
  return Object.entries(names[dimension] ?? {}).find(([known]) => known === key)?.[1] ?? label;
}

/** The filters in force, each of which a click removes. */
export function FilterBar(): ReactNode {
  const { active, setFilter, clearFilters } = useFilter();
  const names = useFilterNames();
  const { wordsFor } = useDimensionWords();
  const nameOf = (dimension: Dimension, key: string): string => {
    if (!names.has(dimension)) return rowName(dimension, key, key);
    return names.get(dimension) === null ? 'Not known to you' : (names.get(dimension) ?? '…');
  };
  if (active.length === 0) return null;
  return (
    <div className="row" role="group" aria-label="Filters">
      {active.map(({ dimension, key }) => (
        <button key={dimension + key} className="chip" onClick={() => setFilter(dimension, null)}>
          <span className="unseen">Remove the filter</span>
          <span className="muted">{wordsFor(dimension).title}</span>
          <strong className="clip">{nameOf(dimension, key)}</strong>
          <Icon name="close" />
        </button>
      ))}
      {active.length > 1 && (
        <Button kind="plain" onClick={clearFilters}>
          Clear all
        </Button>
      )}
    </div>
  );
}
