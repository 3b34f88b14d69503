import { orgOf } from '@tokentab/orgs';
import { addDays, type DayRange, momentsOf, overlapOf, type Tenant } from '@tokentab/platform';
import { ALL_TIME, requestRestatement } from './request';
import type { Scope } from './scope';

/** One restatement for each run of days that touch, so that no request is gone through twice. */
export async function restateDays<Change extends DayRange>(
  tenant: Tenant,
  reason: string,
  changes: Change[],
  scopeOf: (inOneRun: Change[]) => Scope,
): Promise<void> {
  const runs: (DayRange & { changes: Change[] })[] = [];
  for (const change of changes.toSorted((a, b) => (a.from < b.from ? -1 : 1))) {
    const last = runs.at(-1);
    if (last && addDays(change.from, -1) <= last.to) {
      if (change.to > last.to) last.to = change.to;
      last.changes.push(change);
    } else runs.push({ from: change.from, to: change.to, changes: [change] });
  }
  const { timeZone } = await orgOf(tenant);
  for (const run of runs) {
    const moments = overlapOf(momentsOf(run, timeZone), ALL_TIME);
    if (moments) await requestRestatement(tenant, reason, scopeOf(run.changes), moments);
  }
}
