import assert from 'node:assert';
import type { DayRange } from '@tokentab/platform';
import type { Json } from '@tokentab/testing';
import { race } from '../measure';
import { figure } from '../report';
import type { ClickHouse } from './clickhouse';
import { askFor, type Question } from './questions';
import type { Ledger } from './seed';

const WARM_UP_MS = 10_000;
const ROUNDS = 3;
const RUNS_IN_A_TURN = 9;

/** How many times as fast Tokentab answers, once the answers are seen to agree. */
export async function timesAsFast(
  name: string,
  ledger: Ledger,
  clickHouse: ClickHouse,
  { selection, rowsOf, sql }: Question,
  range: DayRange,
): Promise<number> {
  const ours = (): Promise<Json> => askFor(ledger, selection, range);
  const theirs = (): unknown[][] => clickHouse.rows(sql(range));
  const rows = theirs();
  assert.ok(rows.length > 0, `${name}: ClickHouse found nothing.`);
  assert.deepEqual(comparable(rowsOf(await ours())), comparable(rows), `${name}: the answers differ.`);

  // Node compiles what it runs often, and a service has been running for longer than this.
  for (const until = performance.now() + WARM_UP_MS; performance.now() < until;) await ours();
  const ms = await race({ ours, theirs }, ROUNDS, RUNS_IN_A_TURN);
  console.log(`  ${name}: ${rows.length.toLocaleString('en-US')} rows, which agree`);
  figure('  ClickHouse', ms.theirs, 'ms');
  figure('  Tokentab, through GraphQL', ms.ours, 'ms');
  return ms.theirs / ms.ours;
}

/** Every digit counts, also of a ratio: both sides divide the same whole numbers. */
function comparable(rows: unknown[][]): string[] {
  return rows.map((row) => row.map(String).join(' ')).sort();
}
