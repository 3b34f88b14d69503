import { changeRoster, type RosterOptions } from '@tokentab/ledger';
import type { RosterRow } from '@tokentab/orgs';
import { mapInSlices, type Tenant, type Warning } from '@tokentab/platform';
import { previewSeatFees } from '@tokentab/statements';
import type { RosterOutcomeType } from './roster-outcome.types';
import { openEnded } from './roster-shapes';

/** Applies rows, or tries them, and answers alike for a file and a mutation. */
export async function outcomeOfRows(
  tenant: Tenant,
  rows: RosterRow[],
  options: Required<RosterOptions>,
  now: Date,
): Promise<RosterOutcomeType & { warnings: Warning[] }> {
  const { people, newMembers, changes, seatChanges, warnings } = await changeRoster(tenant, rows, options);
  const seatFees = await previewSeatFees(tenant, seatChanges, now);
  return {
    dryRun: options.dryRun,
    people,
    newMembers,
    changes: await mapInSlices(changes, ({ member, fact, before, after, ...days }) => ({
      member,
      fact,
      ...openEnded(days),
      before,
      after,
    })),
    seatFees: {
      ...seatFees,
      changes: await mapInSlices(seatFees.changes, (change) => ({ ...change, ...openEnded(change) })),
    },
    warnings,
  };
}
