import { countHeldRequests, lockLedger } from '@tokentab/ledger';
import { orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { dayAt, Refusal } from '@tokentab/platform';
import { doubtedSeats, refusedExports } from '@tokentab/reports';
import { daysOf, type Month } from '../months';
import { takeTurn } from '../turn';
import { Accruals } from './accruals';
import { adjustmentsIn, markSettled } from './adjustments';
import { type Caveat, caveatsOf } from './caveats';
import { disclose, type Disclosed } from './disclose';
import { freezeLines, frozenLines } from './frozen';
import type { Line } from './lines';
import { workOut } from './month';
import { type Asked, checkWhole, momentsBehind, NOTHING_PENDING, type Pending, pendingFor } from './pending';

export interface Statement {
  month: Month;
  closedAt: Date | null;
  pending: Pending;
  lines: Line[];
  caveats: Caveat[];
}

export async function statementOf(reader: Reader, month: Month, asked: Asked): Promise<Disclosed> {
  return disclose(reader, await wholeStatement(readerOfEveryone(reader), month, asked));
}

async function wholeStatement(reader: Reader, month: Month, asked: Asked): Promise<Statement> {
  await takeTurn(reader);
  const closed = await reader.tx.closedMonth.findFirst({ where: { orgId: reader.orgId, month } });
  if (closed) {
    const lines = await frozenLines(reader, 'month', month);
    return {
      month,
      closedAt: closed.closedAt,
      pending: NOTHING_PENDING,
      lines,
      caveats: closed.caveats as unknown as Caveat[],
    };
  }
  const pending = await pendingFor(reader, month, asked);
  const held = await countHeldRequests(reader, await momentsBehind(reader, month));
  const refused = await refusedExports(reader, daysOf(month));
  const accruals = await Accruals.load(reader);
  const own = await workOut(accruals, month);
  return {
    month,
    closedAt: null,
    pending,
    lines: [...own.lines, ...(await adjustmentsIn(reader, month, accruals))],
    caveats: caveatsOf(own, {
      held,
      doubted: await doubtedSeats(reader, daysOf(month)),
      failedBatches: pending.failed,
      refusals: refused.length,
      usesCostCenters: accruals.usesCostCenters,
      isOver: dayAt(asked.now, 'UTC') > daysOf(month).to,
    }),
  };
}

/** Freezes the statement as it stands. Closing it again changes nothing. */
export async function closeMonth(
  reader: Reader,
  month: Month,
  asked: Asked,
  despiteFailedBatches = false,
): Promise<Disclosed> {
  const { now } = asked;
  const lastDay = daysOf(month).to;
  const { timeZone } = await orgOf(reader);
  if (dayAt(now, timeZone) <= lastDay) {
    throw new Refusal('CONFLICT', `${month} can be closed once ${lastDay} is over in ${timeZone}.`);
  }
  // Requests, the roster and other closings hold still meanwhile.
  await lockLedger(reader);
  const statement = await wholeStatement(readerOfEveryone(reader), month, asked);
  if (statement.closedAt) return disclose(reader, statement);
  checkWhole(month, statement.pending, despiteFailedBatches);
  await reader.tx.closedMonth.create({
    data: { orgId: reader.orgId, month, closedAt: now, caveats: statement.caveats as object },
  });
  await freezeLines(reader, month, statement.lines);
  await markSettled(reader, month);
  return disclose(reader, { ...statement, pending: NOTHING_PENDING, closedAt: now });
}
