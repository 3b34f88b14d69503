import { addDays, dayFromDate } from '@tokentab/platform';
import { holdsWithin, Program, query, TOKENTAB } from '@tokentab/testing';
import type { Cluster } from './cluster';
import { NEXT_PRICE_FACTOR } from './next-release';
import { CENTS_PER_REQUEST, type Traffic } from './traffic';

export const PATIENCE_MS = 120_000;

/** Holds what one organisation was promised against what it got. Every figure under `broken` must be 0. */
export async function count(
  { databaseUrl }: Cluster,
  { org, acknowledged, sent, channel, budgets }: Traffic,
) {
  const pending = async (): Promise<number> => (await org.org('pendingBatches')).pendingBatches;
  await holdsWithin(PATIENCE_MS, async () => (await pending()) === 0);
  const rows = await query(
    databaseUrl,
    'SELECT duration_ms AS number, cost_nanos / 1e7 AS cents FROM requests WHERE org_id = $1',
    [org.id],
  );
  const stored = new Set(rows.map(({ number }) => number as number));
  const centsEach = CENTS_PER_REQUEST * NEXT_PRICE_FACTOR;
  const storedCents = stored.size * centsEach;

  const today = dayFromDate(new Date());
  const { spend } = await org.org(
    `spend(filter: {from: "${addDays(today, -1)}", to: "${addDays(today, 1)}"}) { total { cost } }`,
  );
  const verify = new Program([TOKENTAB, 'verify', '--json', '--url', org.url, '--key', org.key]);
  await verify.exited;
  const { mismatches, misdecided, unsampledDays } = JSON.parse(verify.stdout);

  const timesSent = (name: string): number =>
    channel.messages.filter(({ text }) => text.includes(name)).length;
  const due = budgets.filter(({ cents }) => cents <= storedCents);
  await holdsWithin(PATIENCE_MS, () => due.every(({ name }) => timesSent(name) > 0));

  return {
    seen: {
      'requests sent': sent,
      acknowledged: acknowledged.size,
      'stored, with the answer lost': [...stored].filter((number) => !acknowledged.has(number)).length,
      'alerts due': due.length,
      // Slack takes no idempotency key, so a kill just after a post repeats it.
      'alerts repeated': due.filter(({ name }) => timesSent(name) > 1).length,
    },
    broken: {
      'acknowledged and LOST': [...acknowledged].filter((number) => !stored.has(number)).length,
      DOUBLED: rows.length - stored.size,
      'at the OLD PRICE': rows.filter(({ cents }) => Number(cents) !== centsEach).length,
      'batches SET ASIDE': (await org.org('failedBatches { id }')).failedBatches.length as number,
      'batches STUCK': await pending(),
      'cents WRONG in the report': Math.abs(Math.round(Number(spend.total.cost) * 100) - storedCents),
      'rollups WRONG': mismatches.length as number,
      'days MISPRICED or unchecked': (misdecided.length + unsampledDays) as number,
      'alerts MISSING': due.filter(({ name }) => timesSent(name) === 0).length,
      'alerts FALSE': budgets.slice(due.length).filter(({ name }) => timesSent(name) > 0).length,
    },
  };
}
