import { reviewVerdicts } from '@tokentab/budgets';
import { changeRoster, type RosterOptions } from '@tokentab/ledger';
import type { RosterRow } from '@tokentab/orgs';
import { type DayRange, mapInSlices, type Tenant, type Warning } from '@tokentab/platform';
import { spellVendors } from '@tokentab/reports';
import { previewSeatFees } from '@tokentab/statements';
import type { RosterOutcomeType } from './roster-outcome.types';
import { openEnded } from './roster-shapes';

type OpenEnded<Change> = Omit<Change, keyof DayRange> & ReturnType<typeof openEnded>;

/** In place, since a large roster has 150,000 changes. */
const withOpenEnds = <Change extends DayRange>(changes: Change[]): Promise<OpenEnded<Change>[]> =>
  mapInSlices(changes, (change) => Object.assign(change, openEnded(change)));

/** Applies rows, or tries them, and answers alike for a file and a mutation. */
export async function outcomeOfRows(
  tenant: Tenant,
  rows: RosterRow[],
  options: Required<RosterOptions>,
  now: Date,
): Promise<RosterOutcomeType & { warnings: Warning[] }> {
  const vendors = await spellVendors(
    tenant,
    rows.flatMap(({ vendor }) => vendor ?? []),
  );
  for (const row of rows) row.vendor &&= vendors.spell(row.vendor);
  const { people, newMembers, changes, seatChanges, warnings } = await changeRoster(tenant, rows, options);
  if (!options.dryRun && changes.length > 0) await reviewVerdicts(tenant);
  const seatFees = await previewSeatFees(tenant, seatChanges, now);
  return {
    dryRun: options.dryRun,
    people,
    newMembers,
    changes: await withOpenEnds(changes),
    seatFees: { ...seatFees, changes: await withOpenEnds(seatFees.changes) },
    warnings: [...vendors.warnings, ...warnings],
  };
}
