import { asPeople } from '@tokentab/orgs';
import { dayAt, groupedBy } from '@tokentab/platform';
import { spendSinceEach } from '@tokentab/reports';
import type { Check } from '../alerts/check-scope';
import { spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { unraised } from '../alerts/raised';
import { costsOf } from '../payload/parts';
import { WINDOWS } from '../quota';

/** The percentage is the one that was reported. Telemetry only says what the use was made of. */
export async function checkQuota(check: Check<'percent'>): Promise<undefined> {
  const { reader, rule, org, now, today } = check;
  const windows = await reader.tx.quotaWindow.findMany({
    where: { orgId: reader.orgId, resetsAt: { gt: now }, usedPercent: { gte: rule.percent } },
    orderBy: [{ usedPercent: 'desc' }, { memberId: 'asc' }, { kind: 'asc' }],
  });
  const filter = { from: dayAt(new Date(now.getTime() - WINDOWS.WEEKLY.lengthMs), org.timeZone), to: today };
  const fresh = await unraised(
    check,
    (await asPeople(reader, windows)).map((window) => ({
      ...window,
      subject: { kind: 'member' as const, id: window.memberId },
      period: `${window.kind} ${window.resetsAt.toISOString()}`,
      threshold: Math.round(rule.percent * 100),
      limit: 0n,
      filter,
      since: new Date(window.resetsAt.getTime() - WINDOWS[window.kind].lengthMs),
    })),
  );
  if (fresh.length === 0) return;

  const groups = await spendSinceEach(reader, { ...filter, billingModes: ['SUBSCRIPTION'] }, fresh);
  const byWindow = groupedBy(groups, ({ keys }) => keys[0]);
  const spent = fresh.map((window, index) => ({
    ...window,
    shares: (byWindow.get(index) ?? []).map(({ keys, spend }) => ({
      subject: { kind: 'model' as const, id: keys[1] as number },
      spend,
    })),
  }));

  await raise(check, spent, (some, census) => ({
    kind: 'QUOTA',
    percent: rule.percent,
    lines: some.map(({ subject, kind, usedPercent, resetsAt, shares }) => ({
      subject,
      window: kind,
      usedPercent,
      resetsAt,
      use: costsOf(spendOf(shares), census),
    })),
    // A member's two windows overlap, so only one of them is added up.
    contributors: topContributors([
      ...new Map(some.toReversed().map((window) => [window.memberId, window])).values(),
    ]),
  }));
}
