import { editRoster, type RosterOutcome, type RosterRow } from '@tokentab/orgs';
import type { Tenant } from '@tokentab/platform';
import { noteChange } from '../changes';
import { lockLedger } from '../lock';
import { restateDays } from '../restating/stretches';

export interface RosterOptions {
  dryRun?: boolean;
  /** The rows are the whole history of the people that they name. */
  replace?: boolean;
}

/** A dry run is the real one rolled back, so the two can't disagree. */
export async function changeRoster(
  tenant: Tenant,
  rows: RosterRow[],
  { dryRun = false, replace = false }: RosterOptions = {},
): Promise<RosterOutcome> {
  await lockLedger(tenant);
  await tenant.tx.$executeRaw`SAVEPOINT before_roster`;
  const outcome = await editRoster(tenant, rows, replace);
  if (dryRun) await tenant.tx.$executeRaw`ROLLBACK TO before_roster`;
  else {
    await noteChange(
      tenant,
      'ROSTER',
      outcome.changes.filter(({ fact }) => fact !== 'NAME'),
    );
    await restateDays(tenant, 'The roster changed.', outcome.affectedDays, (changes) => ({
      memberIds: changes.map(({ memberId }) => memberId),
    }));
  }
  return outcome;
}
