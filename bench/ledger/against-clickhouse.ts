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

/** One way to get a question's answer from Tokentab. */
export interface Way {
  name: string;
  ask(range: DayRange): Promise<Json>;
  rowsOf(answer: Json): unknown[][];
}

export function throughGraphql(ledger: Ledger, { selection, rowsOf }: Question): Way {
  return { name: 'through GraphQL', ask: (range) => askFor(ledger, selection, range), rowsOf };
}

/** How many times as fast Tokentab answers, once the answers are seen to agree. */
export async function timesAsFast(
  name: string,
  way: Way,
  clickHouse: ClickHouse,
  { sql }: Question,
  range: DayRange,
): Promise<number> {
  const ours = (): Promise<unknown> => way.ask(range);
  const theirs = (): unknown[][] => clickHouse.rows(sql(range));
  const rows = theirs();
  assert.ok(rows.length > 0, `${name}: ClickHouse found nothing.`);
  assert.deepEqual(comparable(way.rowsOf(await ours())), comparable(rows), `${name}: the answers differ.`);

  // Node compiles what it runs often, and a service has been running for longer than this.
  for (const until = performance.now() + WARM_UP_MS; performance.now() < until;) await ours();
  const ms = await race({ ours, theirs }, ROUNDS, RUNS_IN_A_TURN);
  console.log(`  ${name}: ${rows.length.toLocaleString('en-US')} rows, which agree`);
  figure('  ClickHouse', ms.theirs, 'ms');
  figure(`  Tokentab, ${way.name}`, ms.ours, 'ms');
  return ms.theirs / ms.ours;
}

/** Every digit counts, also of a ratio: both sides divide the same whole numbers. */
function comparable(rows: unknown[][]): string[] {
  return rows.map((row) => row.map(String).join(' ')).sort();
}
