import { addDays, type DayRange } from '@tokentab/platform';
import { timesAsFast } from './ledger/against-clickhouse';
import { ClickHouse } from './ledger/clickhouse';
import { loadCollectorSchema } from './ledger/collector-schema';
import { memberBySource } from './ledger/member-by-source';
import { DAILY_TREND, type Question, SHARE_TABLE } from './ledger/questions';
import { measureRowSecurity } from './ledger/row-security';
import { type Ledger, seedLedger } from './ledger/seed';
import { measureStorage } from './ledger/storage';
import { scaled } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

/** Both ends in the middle of a month, with data on both sides: the most days that a range can have to read. */
const WORST_RANGE = { from: '2026-09-20', to: '2026-11-16' };

/** What the dashboard and the terminal ask for unless told otherwise. */
const ordinaryRange = ({ range }: Ledger): DayRange => ({ from: addDays(range.to, -29), to: range.to });

export function benchReports(): Promise<void> {
  return Stage.use(async (stage) => {
    const ledger = await seedLedger(stage, scaled(10_000_000), 90);
    await ClickHouse.use(ledger, async (clickHouse) => {
      const ask = (name: string, question: Question, range = ledger.range): Promise<number> =>
        timesAsFast(name, ledger, clickHouse, question, range);
      const ordinary = ordinaryRange(ledger);
      show(await ask('The share table, 90 days', SHARE_TABLE), 1);
      show(await ask('The same over the last 30', SHARE_TABLE, ordinary), 1);
      show(await ask('The same from mid-month to mid-month', SHARE_TABLE, WORST_RANGE), 1);
      show(await ask('The daily trend, 90 days', DAILY_TREND), 10);
      show(await ask('The same over the last 30', DAILY_TREND, ordinary), 10);
      for (const [name, question] of Object.entries({ shares: SHARE_TABLE, trend: DAILY_TREND })) {
        clickHouse.project(name, question.projection as string);
        show(await ask(`The ${name} over the last 30 days, with a projection`, question, ordinary));
      }
    });
  });
}

export function benchMillion(): Promise<void> {
  return Stage.use(async (stage) => {
    const ledger = await seedLedger(stage, scaled(1_000_000), 90);
    await measureStorage(ledger);
    await measureRowSecurity(ledger);
    await ClickHouse.use(ledger, (clickHouse) => againstCollector(ledger, clickHouse));
  });
}

async function againstCollector(ledger: Ledger, clickHouse: ClickHouse): Promise<void> {
  loadCollectorSchema(clickHouse);
  const [top, all] = [memberBySource(50), memberBySource(20_000)];
  const ask = (name: string, question: Question, range = ledger.range): Promise<number> =>
    timesAsFast(name, ledger, clickHouse, question, range);
  show(await ask('Member by source, 90 days, the top 50', top), 20);
  show(await ask('The same over the last 30', top, ordinaryRange(ledger)), 20);
  show(await ask('The same from mid-month to mid-month', top, WORST_RANGE));
  show(await ask('Member by source, 90 days, every row', all), 5);
  show(await ask('The same over the last 30', all, ordinaryRange(ledger)), 5);
}

function show(times: number, target?: number): void {
  if (target) verdict('  Tokentab', times, '× as fast', { atLeast: target });
  else figure('  Tokentab', times, '× as fast');
}
