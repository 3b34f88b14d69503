import { createKey } from '@tokentab/orgs';
import { addDays, dayFromDate } from '@tokentab/platform';
import { Client } from '@tokentab/testing';
import { race } from './measure';
import { verdict } from './report';
import { Stage } from './stage';

const today = dayFromDate(new Date());
const inSpend = (selection: string): string =>
  `spend(filter: { from: "${addDays(today, -29)}", to: "${today}" }) { ${selection} }`;

/** Those whose queries have joins, or look-ups by session. */
const REPORTS = {
  sessions: inSpend('sessions { rows { times { firstAt } spend { cost } } }'),
  'agents and requests': inSpend(`sessions(first: 5) { rows {
    agents { rows { runSeconds context { growth } } } requests { rows { subagentType } } } }`),
  coverage: inSpend('coverage { findings { kind } }'),
  narration: inSpend('narration { published { ours } byClientVersion { agentTime { costPerHour } } }'),
  advice: inSpend('advice { step { summary } }'),
  'seat advice': 'seatAdvice { yearlySaving }',
};

/**
 * Postgres counts a table again once a tenth of it has changed, so beside a large organisation a new one stays
 * unknown for weeks. Here two have the same telemetry, and only the first was there to be counted.
 */
export function benchNewcomer(): Promise<void> {
  return Stage.use(async (stage) => {
    await stage.query('ALTER SYSTEM SET autovacuum = off');
    await stage.query('SELECT pg_reload_conf()');
    const knownKey = await demoKey(stage);
    await stage.query('ANALYZE');
    const newKey = await demoKey(stage);
    const { url } = await stage.serve();
    const [known, newcomer] = [new Client(url, knownKey), new Client(url, newKey)];
    for (const [name, selection] of Object.entries(REPORTS)) {
      const ms = await race(
        { known: () => known.org(selection), newcomer: () => newcomer.org(selection) },
        11,
      );
      verdict(`${name}, from ${ms.known.toFixed(1)} ms`, ms.newcomer / ms.known, '×', { atMost: 2 });
    }
  });
}

/** An admin's key to a new organisation with the demo's telemetry. */
async function demoKey(stage: Stage): Promise<string> {
  await stage.fillDemo();
  // Without its mark, the next demo is another organisation.
  const [org] = await stage.query<{ id: number }>(
    'UPDATE orgs SET demo_made_on = NULL WHERE demo_made_on IS NOT NULL RETURNING id',
  );
  const { secret } = await stage.withDatabase((database) =>
    database.forOrg(org?.id as number, (tenant) => createKey(tenant, { name: 'Benchmark', role: 'ADMIN' })),
  );
  return secret;
}
