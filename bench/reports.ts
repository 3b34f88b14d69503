import { throughGraphql, timesAsFast } from './ledger/against-clickhouse';
import { ClickHouse } from './ledger/clickhouse';
import { loadCollectorSchema } from './ledger/collector-schema';
import { memberBySource, memberBySourceInProcess } from './ledger/member-by-source';
import { DAILY_TREND, type Question, SHARE_TABLE } from './ledger/questions';
import { measureRowSecurity } from './ledger/row-security';
import { type Ledger, seedLedger } from './ledger/seed';
import { measureStorage } from './ledger/storage';
import { scaled } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

/** Both ends in the middle of a month, with data on both sides: the most days that a range can have to read. */
const WORST_RANGE = { from: '2026-09-20', to: '2026-11-16' };

export function benchReports(): Promise<void> {
  return Stage.use(async (stage) => {
    const ledger = await seedLedger(stage, scaled(10_000_000), 90);
    await ClickHouse.use(ledger, async (clickHouse) => {
      const ask = (name: string, question: Question, range = ledger.range): Promise<number> =>
        timesAsFast(name, throughGraphql(ledger, question), clickHouse, question, range);
      show(await ask('The share table, 90 days', SHARE_TABLE), 1);
      show(await ask('The same from mid-month to mid-month', SHARE_TABLE, WORST_RANGE));
      show(await ask('The daily trend, 90 days', DAILY_TREND), 10);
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
  const ask = (
    name: string,
    question: Question,
    range = ledger.range,
    way = throughGraphql(ledger, question),
  ): Promise<number> => timesAsFast(name, way, clickHouse, question, range);
  show(await ask('Member by source, 90 days, the top 50', top), 20);
  show(await ask('The same from mid-month to mid-month', top, WORST_RANGE));
  await ledger.stage.withDatabase(async (database) => {
    const way = memberBySourceInProcess(database, Number(ledger.org.id));
    show(await ask('Member by source, 90 days, every row', all, ledger.range, way), 20);
  });
  show(await ask('The same as a megabyte of JSON', all));
}

function show(times: number, target?: number): void {
  if (target) verdict('  Tokentab', times, '× as fast', { atLeast: target });
  else figure('  Tokentab', times, '× as fast');
}
