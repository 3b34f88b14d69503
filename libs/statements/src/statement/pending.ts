import { setTimeout as sleep } from 'node:timers/promises';
import { type Backlog, backlogIn, isRestating } from '@tokentab/ledger';
import { orgOf } from '@tokentab/orgs';
import {
  countOf,
  type Database,
  dayAt,
  type Moments,
  momentsOf,
  Refusal,
  startOfDay,
  type Tenant,
} from '@tokentab/platform';
import { daysOf, type Month } from '../months';
import { adjustedIn, closedMonths } from './frozen';

const POLL_MS = 50;

/** What has yet to reach an open month's statement, or the closed months that it corrects. */
export interface Pending extends Backlog {
  restating: boolean;
}

/** When a statement was asked for. What is acknowledged after that is not waited for. */
export interface Asked {
  now: Date;
  lastBatchId?: bigint;
}

export const NOTHING_PENDING: Pending = { restating: false, waiting: 0, live: 0, failed: 0, lastId: 0n };

/** An open month, and the closed ones that it corrects. */
export async function momentsBehind(tenant: Tenant, month: Month): Promise<Moments> {
  const first = adjustedIn(month, await closedMonths(tenant)).at(-1)?.month ?? month;
  return momentsOf({ from: daysOf(first).from, to: daysOf(month).to }, (await orgOf(tenant)).timeZone);
}

export async function pendingFor(
  tenant: Tenant,
  month: Month,
  { now, lastBatchId }: Asked,
): Promise<Pending> {
  const closed = await closedMonths(tenant);
  if (closed.some((each) => each.month === month)) return NOTHING_PENDING;
  const { timeZone } = await orgOf(tenant);
  const moments = await momentsBehind(tenant, month);
  const thisMonth = startOfDay(`${dayAt(now, timeZone).slice(0, 7)}-01`, timeZone);
  // The inbox first: a batch that leaves it is in the ledger, and a restatement then covers it.
  const backlog = await backlogIn(tenant, moments, thisMonth, lastBatchId);
  return { ...backlog, restating: await isRestating(tenant, moments) };
}

/** Gives the workers a few seconds, so that a script can upload a file or load a roster and go straight on. */
export async function awaitStatement(
  database: Database,
  orgId: number,
  month: Month,
  { now, patienceMs }: { now: Date; patienceMs: number },
): Promise<Asked> {
  const deadline = performance.now() + patienceMs;
  const asked: Asked = { now };
  for (;;) {
    const pending = await database.forOrg(orgId, (tenant) => pendingFor(tenant, month, asked));
    asked.lastBatchId ??= pending.lastId;
    if (performance.now() > deadline || !(pending.restating || pending.waiting + pending.live > 0))
      return asked;
    await sleep(POLL_MS);
  }
}

/** For figures that will be booked. This month's live traffic never ends, and so refuses nothing. */
export function checkWhole(
  month: Month,
  { restating, waiting, failed }: Pending,
  despiteFailedBatches = false,
): void {
  const refuse = (why: string): never => {
    throw new Refusal('CONFLICT', why);
  };
  if (restating)
    refuse(
      `A change is still being applied to the requests behind ${month}. Try again when org.restatements shows it finished.`,
    );
  if (waiting > 0)
    refuse(
      `Telemetry for ${month} was acknowledged and is not counted yet (${countOf(waiting, 'batch', 'batches')}). Try again in a moment.`,
    );
  if (failed > 0 && !despiteFailedBatches) {
    refuse(
      `Telemetry for ${month} was acknowledged and could not be written (${countOf(failed, 'batch', 'batches')}). Retry it in Data health, or close the month with despiteFailedBatches.`,
    );
  }
}
