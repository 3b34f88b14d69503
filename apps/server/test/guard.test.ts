import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '@tokentab/platform';
import { CLAUDE_CODE_SETTINGS } from '@tokentab/telemetry';
import { dev, emailOf, logs, spending } from '@tokentab/testing';
import { NOW, useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { CASH, eventually, now, SEAT, useAlerting } from './alerting';
import { codexRequests, loadRoster } from './month-end';

const { service, watched } = useAlerting(useService({ verdictPollMs: 30, askersMs: 60 }));
const STOP = {
  name: 'Tokens',
  measure: 'TOKEN_BILLED_COST',
  scope: 'EACH_MEMBER',
  limit: '5',
  onLimit: 'STOP',
};
const TODAY = { from: '2026-12-25', to: '2026-12-25' };

const inRepository = (name) => ({ 'vcs.owner.name': 'acme', 'vcs.repository.name': name });
const earlier = (dollars, attributes) => spending(dollars, attributes, '2026-12-25T09:00:00Z');

/** What a hook is told. `number` is the person that it claims to be. */
async function ask(key, { number = 0, session = 'new', repository = '', event = 'PostToolBatch' } = {}) {
  const response = await key.fetch('/v1/verdict', {
    method: 'POST',
    headers: {
      'tokentab-user': number ? emailOf(number).toUpperCase() : '',
      'tokentab-session': session,
      'tokentab-repository': repository,
      'tokentab-event': event,
    },
  });
  expect(response.status).toBe(200);
  const { stopReason, systemMessage } = await response.json();
  return stopReason ?? systemMessage;
}
const isStopped = (key, who) => eventually(async () => expect(await ask(key, who)).toContain('stopped'));
const goesOn = (key, who) => eventually(async () => expect(await ask(key, who)).toBeUndefined());

test.concurrent(
  'a budget stops the spend that it counts and no other, until an extra is granted',
  async () => {
    const { org, budget, texts } = await watched();
    const id = await budget(STOP);
    const seatSession = { ...dev(1), ...SEAT, 'session.id': 'on-the-seat' };
    await org.send(
      logs([
        earlier(50, seatSession),
        now(6, { ...dev(1), ...CASH }),
        earlier(6, { ...dev(2), ...CASH }),
        now(1, { ...dev(2), ...SEAT, 'session.id': 'later-on-a-seat' }),
        now(1, { ...dev(3), ...CASH }),
        earlier(1, { ...dev(4), ...SEAT }),
        ...codexRequests(4, '2026-12-25', 20, { auth_mode: 'ApiKey' }),
      ]),
    );
    await isStopped(org.ingest, { session: 'session-1' });
    expect(await ask(org.ingest, { number: 1 })).toBe(
      `Tokentab: The budget "Tokens" is used up, so this work is stopped. It resets on 2027-01-01, and an admin can grant more: ${service.url}/budgets?budget=${id}`,
    );
    expect(await ask(org.ingest, { session: 'session-2' })).toContain('stopped');
    // A seat's session; one whose latest request was on a seat; another's session under a stopped name; one who is under the limit;
    // one who passed it with Codex and has Claude Code on a seat; and a stranger.
    for (const who of [
      { number: 1, session: 'on-the-seat' },
      { number: 2 },
      { number: 1, session: 'session-3' },
      { number: 3 },
      { number: 4 },
      {},
    ])
      expect(await ask(org.ingest, who)).toBeUndefined();
    expect(await ask((await service.org()).ingest, { number: 1, session: 'session-1' })).toBeUndefined();
    expect(await texts()).toEqual([expect.stringMatching(/has stopped work[^]*grant an extra/)]);

    await org.mutate('grantExtra', {
      budgetId: id,
      memberId: await org.memberId(emailOf(1), TODAY),
      amount: '10',
    });
    await goesOn(org.ingest, { session: 'session-1' });
    expect(await ask(org.ingest, { session: 'session-2' })).toContain('stopped');
    const limits = async (day) =>
      (await org.org(`budget(id: ${id}) { status(day: "${day}") { standings { limit extra } } }`)).budget
        .status.standings;
    expect(await limits('2026-12-01')).toContainEqual({ limit: '15.00', extra: '10.00' });
    expect((await org.org('auditLog { summary }')).auditLog[0].summary).toMatch(
      /^Granted \$10.00 on top of the budget "Tokens".*dev-01/,
    );

    await org.data(
      'mutation ($filter: SpendFilter!) { voidRequests(filter: $filter, reason: "forged") { requests } }',
      {
        filter: { ...TODAY, clientSessionIds: ['session-2'] },
      },
    );
    await goesOn(org.ingest, { session: 'session-2' });
  },
);

test.concurrent(
  "a team's budget on a repository stops a workload's new container there alone, and names nothing in aggregate-only mode",
  async () => {
    const { org, budget } = await watched({ defaultBillingMode: 'TOKEN' });
    const ci = await org.newKey('INGEST', { workload: 'ci' });
    await ci.export(logs([now(6, { ...inRepository('api'), 'team.id': 'Web' })]));
    await org.send(logs([now(1, { ...dev(2), ...inRepository('api'), 'team.id': 'Data' })]));
    await org.settled();
    const id = await budget({ ...STOP, scope: 'EACH_TEAM', repositories: ['acme/api'] });
    await isStopped(ci, { repository: 'Acme/API' });
    for (const [key, who] of [
      [ci, { repository: 'acme/docs' }],
      [ci, {}],
      [org.ingest, { number: 2, repository: 'acme/api' }],
    ])
      expect(await ask(key, who)).toBeUndefined();

    const guard = async () =>
      (
        await org.org(
          `budget(id: ${id}) { guard { asking { count } notAsking { count } stopped { members { label } count } spentPastStop { count } } }`,
        )
      ).budget.guard;
    await ci.export(
      logs([spending(1, { ...inRepository('api'), 'team.id': 'Web' }, Date.parse(NOW) + 90_000)]),
    );
    await eventually(async () =>
      expect(await guard()).toEqual({
        asking: { count: 2 },
        notAsking: { count: 0 },
        stopped: { members: [{ label: 'ci' }], count: 1 },
        spentPastStop: { count: 1 },
      }),
    );
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY' });
    await eventually(async () =>
      expect(await ask(ci, { repository: 'acme/api' })).toMatch(/^Tokentab: A budget is used up.*\/budgets$/),
    );
    expect((await guard()).stopped).toEqual({ members: [], count: 1 });
  },
);

test.concurrent('a new seat, a move and fast mode beside a seat lock nobody out', async () => {
  const { org, budget } = await watched({ defaultBillingMode: 'TOKEN' });
  const before = (number, attributes) =>
    spending(6, { ...dev(number), ...attributes }, '2026-12-20T12:00:00Z');
  const inTeam = { 'team.id': 'Web' };
  await org.send(
    logs([
      before(1, inTeam),
      before(2, inTeam),
      before(3, inTeam),
      before(4, { ...inTeam, ...SEAT, speed: 'fast' }),
    ]),
  );
  await budget({ ...STOP, scope: 'EACH_TEAM' });
  await isStopped(org.ingest, { number: 2 });
  await loadRoster(
    org,
    `email,team,plan,start\n${emailOf(2)},,Max 20x,2026-12-24\n${emailOf(3)},Data,,2026-12-24`,
  );
  await goesOn(org.ingest, { number: 2 });
  const stopped = async (who) => (await ask(org.ingest, who)) !== undefined;
  const asked = [
    { number: 1 },
    { session: 'session-2' },
    { number: 3 },
    { number: 4 },
    { session: 'session-4' },
  ];
  expect(await Promise.all(asked.map(stopped))).toEqual([true, false, false, false, true]);
});

test.concurrent('a warning comes once, at a prompt, and a budget that only alerts says nothing', async () => {
  const { org, budget, update } = await watched({ defaultBillingMode: 'TOKEN' });
  const id = await budget({ ...STOP, onLimit: undefined });
  await org.send(logs([now(4.5)]));
  await org.settled();
  const prompt = { number: 1, event: 'UserPromptSubmit' };
  expect(await ask(org.ingest, prompt)).toBeUndefined();
  expect(await service.sql('SELECT FROM guards WHERE org_id = $1', [org.id])).toEqual([]);

  await update('Budget', id, { onLimit: 'WARN' });
  await eventually(async () => {
    expect(await ask(org.ingest, { number: 1 })).toBeUndefined();
    expect(await ask(org.ingest, prompt)).toMatch(
      /^Tokentab: The budget "Tokens" has passed a threshold\. It resets/,
    );
  });
  expect(await ask(org.ingest, { ...prompt, session: 'session-1' })).toBeUndefined();
  for (const input of [{ measure: 'CASH' }, { models: ['claude-opus-5-5'] }])
    await expect(budget({ ...STOP, ...input })).rejects.toThrow(/can't stop work|only by repository/);
});

test.concurrent(
  "a runaway rule stops a newcomer's session, and an admin stops and releases by hand",
  async () => {
    const { org, rule, texts } = await watched();
    await loadRoster(org, `email\n${emailOf(3)}`);
    await rule('RUNAWAY_SESSION', { stops: true });
    await org.send(logs([now(25), now(24, dev(2))]));
    expect(await texts()).toEqual([
      expect.stringMatching(/5 times a newcomer's \$5.00 an hour[^]*the session is stopped/),
    ]);
    await isStopped(org.ingest, { session: 'session-1' });
    expect(await ask(org.ingest, { number: 1 })).toBeUndefined();

    const release = (input) => org.data(`mutation { releaseWork(input: { ${input} }) }`);
    const [stop] = (await org.org('stops { sessionId }')).stops;
    expect(await release(`sessionId: ${stop.sessionId}`)).toEqual({ releaseWork: 1 });
    await org.send(logs([now(5)]));
    await texts();
    await goesOn(org.ingest, { session: 'session-1' });

    const members = (await org.org('members { id label }')).members;
    const [second, third] = [2, 3].map((number) => members.find(({ label }) => label === emailOf(number)).id);
    for (const memberId of [second, second, third]) await org.mutate('stopWork', { memberId });
    await isStopped(org.ingest, { number: 3 });
    expect(await ask(org.ingest, { session: 'session-2' })).toContain('An admin has stopped');
    expect(await release(`memberId: ${second}`)).toEqual({ releaseWork: 1 });
    await goesOn(org.ingest, { session: 'session-2' });
  },
);

test('the hooks send no content or token, mark a stopped job, and let work go on while the service is down', async () => {
  const { org, budget } = await watched({ defaultBillingMode: 'TOKEN' });
  await budget({ ...STOP, repositories: ['acme/api'] });
  await org.send(logs([now(6, inRepository('api'))]));
  await isStopped(org.ingest, { session: 'session-1' });
  const folder = mkdtempSync(join(tmpdir(), 'tokentab-guard-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    CLAUDE_PROJECT_DIR: folder,
    CLAUDE_CODE_SESSION_ID: 'new',
    TOKENTAB_STOP_FILE: join(folder, 'stopped'),
  };
  const shell = async (command) =>
    (await promisify(execFile)('sh', ['-c', command], { env, cwd: folder })).stdout;
  await shell(
    `git init -q && git config user.email ${emailOf(1)} && git remote add origin https://user:secret@example.com/acme/api.git`,
  );

  const theirs = { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'lint' }] }] } };
  const settingsFor = (endpoint, guard, old = theirs) =>
    CLAUDE_CODE_SETTINGS.configure(old, { endpoint, ingestKey: org.ingest.key, guard });
  const run = async (...given) =>
    JSON.parse(await shell(settingsFor(...given).hooks.UserPromptSubmit[1].hooks[0].command));
  const down = `http://127.0.0.1:${await freePort()}`;
  expect([await run(down, 'allow'), existsSync(env.TOKENTAB_STOP_FILE)]).toEqual([{}, false]);
  expect(await run(service.url, 'stop')).toEqual({
    continue: false,
    stopReason: expect.stringContaining('is used up'),
  });
  expect(existsSync(env.TOKENTAB_STOP_FILE)).toBe(true);
  expect(await run(down, 'stop')).toEqual({
    continue: false,
    stopReason: expect.stringContaining("can't be asked"),
  });

  expect(settingsFor(service.url, undefined).hooks).toEqual(theirs.hooks);
  expect(settingsFor(service.url, undefined, settingsFor(down, 'stop'))).toEqual(
    settingsFor(service.url, 'stop'),
  );
});
