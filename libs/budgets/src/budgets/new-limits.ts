import { orgOf, readerOfEveryone } from '@tokentab/orgs';
import type { Tenant } from '@tokentab/platform';
import { periodsThatAlert } from '../alerts/check-scope';
import { carryOver, periodKey } from '../alerts/raised';
import { subjectKey } from '../subjects';
import { limitsKey } from './limits';
import type { Budget } from './load';
import { standingsIn, thresholdReached } from './standings';

const limitsOf = (budget: Budget): string => `${limitsKey(budget)} ${budget.extras.map(({ id }) => id)}`;

/**
 * A threshold that is passed under both the old limit and the new one is not news. This goes by the spend at the
 * moment of the edit, since what passes a threshold of the new limit a moment later is.
 */
export async function carryThresholds(
  tenant: Tenant,
  before: Budget,
  after: Budget,
  now: Date,
): Promise<void> {
  if (limitsOf(before) === limitsOf(after)) return;
  const { orgId, tx } = tenant;
  const reader = readerOfEveryone(tenant);
  const rule = await tx.alertRule.findFirstOrThrow({
    where: { orgId, budgetId: after.id, kind: 'BUDGET_THRESHOLD' },
  });
  for (const days of periodsThatAlert(after.period, now, await orgOf(tenant))) {
    const formerLimits = new Map(
      (await standingsIn(reader, before, days, now)).map(({ subject, limit }) => [
        subjectKey(subject),
        limit,
      ]),
    );
    const passed = (await standingsIn(reader, after, days, now)).flatMap((standing) => {
      const threshold = thresholdReached(after, standing);
      const formerLimit = formerLimits.get(subjectKey(standing.subject));
      if (threshold === undefined || formerLimit === undefined) return [];
      return { ...standing, period: periodKey(days), threshold, formerLimit };
    });
    await carryOver(tenant, rule.id, passed);
  }
}
