import { migrate } from '@tokentab/platform';
import { median, race } from '../measure';
import { figure, verdict } from '../report';
import { memberBySource } from './member-by-source';
import { askFor, DAILY_TREND, SHARE_TABLE } from './questions';
import type { Ledger } from './seed';

const SELECTIONS = {
  'the share table': SHARE_TABLE.selection,
  'the daily trend': DAILY_TREND.selection,
  'member by source': memberBySource(50).selection,
  'the top models': 'breakdown(by: MODEL) { rows { label spend { cost } } }',
  'the top sessions': 'sessions { rows { id spend { cost } } }',
  'the first requests': 'requests { rows { at cost } }',
};
const SWITCHES = 5;
const ROUNDS = 5;

/** The same reports, with the service's role bound by the policies and let past them, in turns. */
export async function measureRowSecurity(ledger: Ledger): Promise<void> {
  const { stage, range } = ledger;
  const role = await migrate(stage.databaseUrl);
  const ratios: number[] = [];
  for (const [name, selection] of Object.entries(SELECTIONS)) {
    const ms = { BYPASSRLS: [] as number[], NOBYPASSRLS: [] as number[] };
    for (let turn = 0; turn < SWITCHES; turn++) {
      for (const [attribute, times] of Object.entries(ms)) {
        await stage.query(`ALTER ROLE "${role}" ${attribute}`);
        times.push((await race({ report: () => askFor(ledger, selection, range) }, ROUNDS)).report);
      }
    }
    ratios.push(median(ms.NOBYPASSRLS) / median(ms.BYPASSRLS));
    figure(`  ${name}, in ${Math.round(median(ms.NOBYPASSRLS))} ms`, ratios.at(-1) ?? NaN, '×');
  }
  verdict('row-level security against none, at worst', Math.max(...ratios), '×', { atMost: 1.5 });
}
