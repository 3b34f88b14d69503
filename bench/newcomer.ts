import { createKey } from '@tokentab/orgs';
import { addDays, dayFromDate } from '@tokentab/platform';
import { Client } from '@tokentab/testing';
import { fillInbox } from './fill-inbox';
import { metered, race, scaled } from './measure';
import { verdict } from './report';
import { loadSeats } from './seats';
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
    await newcomersWrites(stage, url);
  });
}

/** Each newcomer comes after a large organisation was counted, and its work should cost the same for each person. */
async function newcomersWrites(stage: Stage, url: string): Promise<void> {
  const seconds = async (people: number): Promise<Record<'roster' | 'telemetry', number>> => {
    const org = await stage.org(url);
    const timed = async (work: () => Promise<unknown>): Promise<number> =>
      (await metered({ s: () => performance.now() / 1000 }, () => work().then(() => org.settled(600_000)))).s;
    const filling = { requests: 2 * people, perSession: 2, from: addDays(today, -9), days: 9, seed: 1 };
    return {
      roster: await timed(() => loadSeats(org, people, '2026-01-01')),
      telemetry: await timed(() =>
        stage.withDatabase((database) => fillInbox(database, org, { ...filling, members: [0, 2 * people] })),
      ),
    };
  };
  await seconds(scaled(50_000));
  await stage.query('ANALYZE');
  const [few, many] = [await seconds(scaled(3000)), await seconds(scaled(30_000))];
  for (const name of ['roster', 'telemetry'] as const)
    verdict(
      `a first ${name} of ten times the people, from ${few[name].toFixed(1)} s`,
      many[name] / few[name],
      '×',
      { atMost: 12 },
    );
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
