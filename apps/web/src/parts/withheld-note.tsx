import type { ReactNode } from 'react';
import { useViewer } from '../state';

/** Explains a gap or a dash that aggregate-only mode leaves. */
export function WithheldNote({ shown }: { shown: boolean | undefined }): ReactNode {
  const { seesPeople, org } = useViewer();
  if (seesPeople || !shown) return null;
  return (
    <p className="muted small">
      A figure is left out where it, or what it leaves of its total, would point at fewer than{' '}
      {org.minGroupSize} people.
    </p>
  );
}
