import type { ReactNode } from 'react';
import { count } from '../../../format';
import { Button } from '../../../ui';
import { AssignButton } from './assign';
import type { Member } from './member';
import { MergeManyButton } from './merge';

interface SelectionBarProps {
  /** All that the search and the kind let through, drawn or not. */
  matching: Member[];
  selected: Member[];
  onSelect(members: Member[]): void;
}

export function SelectionBar({ matching, selected, onSelect }: SelectionBarProps): ReactNode {
  const hasSelection = selected.length > 0;
  if (!hasSelection && matching.length === 0) return null;
  const both = [...new Set([...selected, ...matching])];
  const outOfSight = both.length - matching.length;
  const clear = (): void => onSelect([]);
  return (
    <div className={`row selection-bar ${hasSelection ? 'in-use' : ''}`} role="group" aria-label="Selection">
      <span role="status" className={hasSelection ? undefined : 'muted'}>
        {hasSelection ? `${count(selected.length)} selected` : 'Select members to merge or assign them.'}
        {outOfSight > 0 && `, ${count(outOfSight)} of them not in this list`}
      </span>
      {both.length > selected.length && (
        <Button kind="plain" onClick={() => onSelect(both)}>
          {matching.length > 1
            ? `Select all ${count(matching.length)} that match`
            : 'Select the 1 that matches'}
        </Button>
      )}
      {hasSelection && (
        <>
          <Button kind="plain" onClick={clear}>
            Clear
          </Button>
          <MergeManyButton members={selected} onMerged={clear} />
          <AssignButton members={selected} onAssigned={clear} />
        </>
      )}
    </div>
  );
}
