import { lockLedger } from '@tokentab/ledger';
import {
  addDays,
  type Clock,
  type Database,
  dateFromDay,
  type Day,
  DAY_MS,
  dayFromDate,
  HOUR_MS,
  Refusal,
  type Tenant,
  type Transaction,
  type Vault,
} from '@tokentab/platform';
import { accountById, type VendorAccount } from '../accounts';
import { storeReport } from '../store';
import { type ApiAccess, pullDays, PullFailed } from './analytics-api';

export interface PullSetup extends Pick<ApiAccess, 'baseUrl' | 'pauseMs' | 'signal'> {
  database: Database;
  vault: Vault;
  clock: Clock;
}

/** Under Enterprise's 60 calls a minute. */
export const PULL_PAUSE_MS = 1100;
const EVERY_MS = 6 * HOUR_MS;
const AFTER_FAILURE_MS = HOUR_MS / 2;
/** How long a worker may be silent before another takes over. */
const LEASE_MS = 3 * 60_000;
/** Few enough that a large company's rows fit in memory. */
const DAYS_AT_ONCE = 8;
/** Anthropic revises a month until about a week after its end. */
const REVISED_DAYS = 14;
const FIRST_PULL_DAYS = 62;
const EARLIEST_DAY = '2026-01-01';

const isDue = (now: Date) => ({
  sealedKey: { not: null },
  OR: [{ pullDueAt: null }, { pullDueAt: { lte: now } }],
});

export async function accountsToPull(tx: Transaction, now: Date): Promise<{ orgId: number; id: number }[]> {
  const isActive = { deletedAt: null, suspendedAt: null };
  return tx.vendorAccount.findMany({
    where: { ...isDue(now), org: isActive },
    select: { orgId: true, id: true },
  });
}

/** Brings a pull forward, unless one is under way or Anthropic has asked us to wait. */
export async function pullSoon(tenant: Tenant, id: number): Promise<VendorAccount> {
  const account = await accountById(tenant, id);
  if (!account.sealedKey)
    throw new Refusal('CONFLICT', `"${account.name}" has no key to pull its bills with.`);
  return account.pullFrom
    ? account
    : tenant.tx.vendorAccount.update({ where: { id }, data: { pullDueAt: null } });
}

/** Pulls an account's next few days, and stores them only if all their pages came. True where more days are waiting. */
export async function pullNext(orgId: number, id: number, setup: PullSetup): Promise<boolean> {
  const { database, clock } = setup;
  const after = (ms: number): Date => new Date(clock.now().getTime() + ms);
  const [account] = await database.forOrg(orgId, ({ tx }) =>
    tx.vendorAccount.updateManyAndReturn({
      where: { orgId, id, ...isDue(clock.now()) },
      data: { pullDueAt: after(LEASE_MS) },
    }),
  );
  if (!account) return false;
  // A key that was changed meanwhile may be another organisation's.
  const unchanged = { orgId, id, sealedKey: account.sealedKey };
  const note = ({ tx }: Tenant, data: Partial<VendorAccount>) =>
    tx.vendorAccount.updateMany({ where: unchanged, data });
  const noteAlone = async (data: Partial<VendorAccount>): Promise<void> =>
    void (await database.forOrg(orgId, (tenant) => note(tenant, data)));

  const today = dayFromDate(clock.now());
  const from = account.pullFrom ? dayFromDate(account.pullFrom) : firstDayToPull(account, today);
  const to = [addDays(from, DAYS_AT_ONCE - 1), addDays(today, -1)].sort()[0] as Day;
  const hasMore = addDays(to, 1) < today;
  try {
    const onPage = (): Promise<void> =>
      noteAlone({ pullDueAt: after(LEASE_MS), pullFrom: dateFromDay(from) });
    const report = await pullDays({ from, to }, { ...setup, key: keyOf(account, setup.vault), onPage });
    // The last day or two are always late.
    if (report.lines.length === 0 && addDays(from, 2) < today)
      throw new PullFailed(`Anthropic has no figures ready from ${from} on.`);
    await database.forOrg(orgId, async (tenant) => {
      await lockLedger(tenant);
      const next = hasMore
        ? { pullDueAt: null, pullFrom: dateFromDay(addDays(to, 1)) }
        : { pullDueAt: after(EVERY_MS), pullFrom: null, pulledAt: clock.now(), pullError: null };
      if ((await note(tenant, next)).count > 0 && report.lines.length > 0)
        await storeReport(tenant, await accountById(tenant, id), report, clock.now());
    });
    return hasMore;
  } catch (error) {
    if (setup.signal.aborted) await noteAlone({ pullDueAt: null });
    else if (error instanceof PullFailed && error.retryAfterMs !== undefined)
      await noteAlone({ pullError: error.message, pullDueAt: after(Math.min(error.retryAfterMs, DAY_MS)) });
    else if (error instanceof PullFailed || error instanceof Refusal)
      await noteAlone({ pullError: error.message, pullDueAt: after(AFTER_FAILURE_MS), pullFrom: null });
    else throw error;
    return false;
  }
}

/** The start of the first month that may have been revised since the last whole pull. */
function firstDayToPull({ pulledAt }: VendorAccount, today: Day): Day {
  const day = pulledAt ? addDays(dayFromDate(pulledAt), -REVISED_DAYS) : addDays(today, -FIRST_PULL_DAYS);
  return day < EARLIEST_DAY ? EARLIEST_DAY : `${day.slice(0, 7)}-01`;
}

function keyOf({ sealedKey }: VendorAccount, vault: Vault): string {
  try {
    return vault.open(sealedKey as string);
  } catch {
    throw new PullFailed("The key was stored under another SECRET_KEY, and can't be read. Enter it again.");
  }
}
