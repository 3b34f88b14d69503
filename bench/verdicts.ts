import { packagePath } from '@tokentab/platform';
import { dev, emailOf, logs, Program, spending } from '@tokentab/testing';
import { hookCall, postEach } from './load';
import { median, metered, treeCpuMicros, until } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const MEMBERS = 5000;
const CONNECTIONS = 128;
const ROUNDS = 5;

/** One member in ten is stopped, and two more are past a threshold. Each asks from their own session. */
export function benchVerdicts(): Promise<void> {
  return Stage.use(async (stage) => {
    const org = await stage.org((await stage.serve()).url);
    const numbers = Array.from({ length: MEMBERS }, (_, index) => index + 1);
    const dollarsOf = (number: number): number => [12, 9, 9][number % 10] ?? 1;
    await org.upload(
      JSON.stringify(logs(numbers.map((number) => spending(dollarsOf(number), dev(number), Date.now())))),
    );
    await org.settled();
    const budget = { measure: 'TOTAL_COST', onLimit: 'STOP' };
    await org.mutate('createBudget', { ...budget, name: 'All', limit: '1000000' });
    const { id } = await org.mutate('createBudget', {
      ...budget,
      name: 'Each',
      scope: 'EACH_MEMBER',
      limit: '10',
    });
    const stopped = async (): Promise<number> =>
      (await org.org(`budget(id: ${id}) { guard { stopped { count } } }`)).budget.guard.stopped.count;
    await until(async () => (await stopped()) === MEMBERS / 10, 200);

    const ours = await stage.serve({ ROLES: 'ingest', MAX_VERDICTS_PER_SECOND: '1000000' });
    const bare = await stage.started(new Program([packagePath('bench/bare-fastify.mjs')]));
    const calls = Array(8)
      .fill(numbers.map((number) => hookCall(org.ingest.key, emailOf(number), `session-${number}`)))
      .flat();
    const round = async ({ url, pid }: typeof ours): Promise<number> =>
      (
        await metered({ cpu: () => treeCpuMicros(pid) / calls.length }, () =>
          postEach(url, calls, { connections: CONNECTIONS }),
        )
      ).cpu;
    const rounds = [];
    for (let count = 0; count <= ROUNDS; count++)
      rounds.push({ bare: await round(bare), ours: await round(ours) });
    rounds.shift();
    figure('bare Fastify', median(rounds.map((each) => each.bare)), 'µs of CPU a call');
    figure('the ingest process', median(rounds.map((each) => each.ours)), 'µs of CPU a verdict');
    verdict(
      'the ingest process against bare Fastify',
      median(rounds.map((each) => each.ours / each.bare)),
      '×',
      { atMost: 2 },
    );
  });
}
