import { once } from 'node:events';
import { connect } from 'node:net';
import { forgetOldChanges } from '@tokentab/ledger';
import { Database } from '@tokentab/platform';
import { Jobs } from '@tokentab/server';
import { dev, logs, spending } from '@tokentab/testing';
import { NOW } from '@tokentab/testing/service';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, now, useAlerting } from './alerting';

const { service, watched } = useAlerting();

/** A budget of $100 with thresholds at $50 and $100, and a way to spend that tells of its alerts and its last check. */
async function spendingUnder(input) {
  const { org, budget, texts } = await watched();
  await budget({ thresholdPercents: [50, 100], ...input });
  onTestFinished(() => void (service.now = new Date(NOW)));
  const state = async () => {
    const alerts = (await texts()).length;
    const [{ checked }] = await service.sql(
      'SELECT checked_change_id AS checked FROM alert_rules WHERE org_id = $1',
      [org.id],
    );
    return { alerts, checked };
  };
  const after = async (dollars, day = 25, member = 1) => {
    await org.send(logs([spending(dollars, dev(member), `2026-12-${day}T00:00:30Z`)]));
    return state();
  };
  return { org, after, unspent: await state() };
}

const turnTo = (day) => (service.now = new Date(`2026-12-${day}T00:01:00Z`));

test('a budget is not checked until the spend since can have reached a threshold, and then alerts to the cent', async () => {
  const { after, unspent } = await spendingUnder({ scope: 'EACH_MEMBER' });
  expect([await after(10), await after(20, 25, 2), await after(19.99)]).toEqual([unspent, unspent, unspent]);
  // $50 in all since the check, which could have been one member's. The first is at $30.
  const second = await after(0.01);
  expect([second.alerts, second.checked === unspent.checked]).toEqual([0, false]);
  expect(await after(19.99)).toEqual(second);
  expect((await after(0.01)).alerts).toBe(1);
  expect((await after(50, 25, 3)).alerts).toBe(2);
});

test('midnight brings no check, and the new day alerts to the cent though the old one had passed every threshold', async () => {
  const { after } = await spendingUnder({ period: 'DAY' });
  const passed = await after(120);
  expect(passed.alerts).toBe(1);
  turnTo(26);
  expect(await after(49.99, 26)).toEqual(passed);
  expect((await after(0.01, 26)).alerts).toBe(2);
});

test('a budget is checked once a day, however little was spent', async () => {
  const { after, unspent } = await spendingUnder();
  turnTo(27);
  await after(1, 27);
  turnTo(29);
  expect((await after(1, 29)).checked).not.toBe(unspent.checked);
});

test("yesterday's budget alerts to the cent on late telemetry", async () => {
  const { after } = await spendingUnder({ period: 'DAY' });
  await after(45);
  turnTo(26);
  expect((await after(10, 26)).alerts).toBe(0);
  expect((await after(4.99, 25)).alerts).toBe(0);
  expect((await after(0.01, 25)).alerts).toBe(1);
});

test('what a fast clock booked on tomorrow counts towards the alert tomorrow', async () => {
  const { after } = await spendingUnder({ period: 'DAY' });
  await after(45, 26);
  expect((await after(5)).alerts).toBe(0);
  turnTo(26);
  expect((await after(5, 26)).alerts).toBe(1);
});

test('spend still adds up after the log of changes has been cleared of old rows', async () => {
  const { org, after } = await spendingUnder();
  await after(20);
  await after(20);
  await service.sql(`UPDATE ledger_changes SET created_at = now() - interval '2 days' WHERE org_id = $1`, [
    org.id,
  ]);
  const neighbour = await service.org();
  await neighbour.send(logs([now(1)]));
  await neighbour.settled();
  await service.server.app.get(Database).acrossOrgs(forgetOldChanges);
  expect(await service.sql('SELECT FROM ledger_changes WHERE org_id = $1', [org.id])).toHaveLength(1);
  expect((await after(10)).alerts).toBe(1);
});

test('a merge, and a price, bring a check though nothing was spent', async () => {
  const { org, budget, texts } = await watched();
  await budget({ scope: 'EACH_MEMBER', thresholdPercents: [50, 100] });
  await org.send(logs([now(30, dev(1)), now(30, dev(2))]));
  expect(await texts()).toEqual([]);
  const [a, b] = (await org.org('members { id }')).members;
  await org.data(`mutation { mergeMember(id: ${a.id}, intoId: ${b.id}) { id } }`);
  expect(await texts()).toEqual([expect.stringContaining('50%')]);
  await org.mutate('setModelRates', {
    model: 'claude-opus-5-5',
    rates: { input: '400', output: '400', cacheRead: '400', cacheWrite5m: '400', cacheWrite1h: '400' },
  });
  expect(await texts()).toHaveLength(2);
});

test('organisations whose ledgers are held, as by a long roster, take no slot from another', async () => {
  const held = await Promise.all([1, 2, 3, 4, 5].map(() => service.org()));
  const locker = await service.holding(
    held.map(({ id }) => `SELECT pg_advisory_xact_lock(hashtext('ledger'), ${id})`).join(';'),
  );
  for (const org of held) await org.send(logs([spending(1)]));
  const other = await service.org();
  await other.send(logs([spending(2)]));
  expect(await other.total('cost')).toEqual({ cost: '2.00' });
  await locker.query('ROLLBACK');
  expect(await held[0].total('cost')).toEqual({ cost: '1.00' });
});

test('with every connection for reports stuck, exports and alerts go on', async () => {
  const { org, budget, texts } = await watched();
  await budget({ thresholdPercents: [100] });
  const readers = await Promise.all([1, 2, 3, 4].map(() => service.org()));
  const locker = await service.holding('LOCK audit_entries');
  const stuck = readers.flatMap((reader) => [1, 2, 3].map(() => reader.org('auditLog { id }')));
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`;
  await expect.poll(async () => (await service.sql(waiting)).length).toBe(10);
  await org.send(logs([now(100)]));
  expect(await texts()).toHaveLength(1);
  await locker.query('ROLLBACK');
  await Promise.all(stuck);
});

test('a reader who stops reading holds no snapshot', async () => {
  const org = await service.org();
  // More than the sockets' buffers take.
  const query = `{ org { spend(filter: { from: "2021-01-01", to: "2026-12-31" }) { trend(interval: DAY) { ${'a'.repeat(8000)}: start } } } }`;
  const body = JSON.stringify({ query });
  const socket = connect(Number(new URL(service.url).port), '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  socket.write(
    `POST /graphql HTTP/1.1\r\nHost: tokentab\r\nAuthorization: Bearer ${org.key}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  await once(socket, 'readable');
  expect(Number(/content-length: (\d+)/.exec(socket.read(400))[1])).toBeGreaterThan(16e6);
  const open = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction' AND backend_xmin IS NOT NULL`;
  await expect.poll(() => service.sql(open), { timeout: 3000 }).toEqual([]);
});

test('a closed month is read, until a request, a seat or a merge changes it', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  const roster = (rows) => org.postFile('/v1/roster', `email,team,plan,start\n${rows}`);
  const adjustment = async () => {
    await org.settled();
    const { statement } = await org.org(
      'statement(month: "2026-12") { rows(by: [TEAM]) { team { name } adjustment { cash } } }',
    );
    return Object.fromEntries(
      statement.rows
        .map(({ team, adjustment }) => [team?.name, adjustment.cash])
        .filter(([, cash]) => cash !== '0.00'),
    );
  };
  const inOctober = (dollars) => org.send(logs([spending(dollars, dev(3), '2026-10-10T12:00:00Z')]));
  await roster(
    'dev-01@example.com,A,Pro,2026-10-01\ndev-02@example.com,B,,2026-10-01\ndev-03@example.com,C,,2026-10-01',
  );
  await inOctober(1);
  await org.data(
    'mutation { a: closeMonth(month: "2026-10") { month } b: closeMonth(month: "2026-11") { month } }',
  );

  // Behind the service's back, so it would show only if October were worked out again.
  const tamper = (nanos) =>
    service.sql(
      `UPDATE member_days SET cost_nanos = cost_nanos + ${nanos} WHERE org_id = ${org.id}; UPDATE member_months SET cost_nanos = cost_nanos + ${nanos} WHERE org_id = ${org.id}`,
    );
  await tamper(5e9);
  await roster('dev-01@example.com,A,Max 5x,2026-12-01');
  expect(await adjustment()).toEqual({});
  await tamper(-5e9);

  await inOctober(2);
  expect(await adjustment()).toEqual({ C: '2.00' });
  await roster('dev-04@example.com,D,Pro,2026-11-01');
  expect(await adjustment()).toEqual({ C: '2.00', D: '20.00' });
  const idOf = async (number) =>
    (await org.org(`members(email: "dev-0${number}@example.com") { id }`)).members[0].id;
  await org.data(`mutation { mergeMember(id: ${await idOf(1)}, intoId: ${await idOf(2)}) { id } }`);
  expect(await adjustment()).toEqual({ A: '-40.00', B: '40.00', C: '2.00', D: '20.00' });
});

// The groups' jobs come round once a second, so these share one crowd and one wait.
describe.concurrent('in a crowd', () => {
  const neighbours = Array.from({ length: 70 }, (_, index) => 1_000_000 + index);
  let first, second, stuck, beside, locker, waitingIds;
  const cleanUps = [];

  /** Two organisations that share their jobs. */
  async function pair(make) {
    const one = await make();
    await service.sql(`SELECT setval('orgs_id_seq', max(id) + 31) FROM orgs`);
    return [one, await make()];
  }

  beforeAll(async () => {
    [first, second] = await pair(watched);
    [stuck, beside] = await pair(() => service.org());
    for (const { budget } of [first, second]) await budget({ thresholdPercents: [100] });
    const jobs = service.server.app.get(Jobs);
    const wake = () => ['ledger', 'alerts'].forEach((queue) => jobs.wakeAll(queue, neighbours));
    await service.whilePaused(async () => {
      wake();
      const timer = setInterval(wake, 50);
      cleanUps.push(() => clearInterval(timer));
      await first.org.send(logs([now(100)]));
      await second.org.send(logs([now(101)]));
      await stuck.send(logs([spending(1)]));
      locker = await service.holding(`SELECT FROM inbox WHERE org_id = ${stuck.id} FOR UPDATE`, (end) =>
        cleanUps.push(end),
      );
      await eventually(async () => {
        waitingIds = (await jobs.queues.ledger.getJobs(['waiting'])).flatMap((job) => job?.data.id ?? []);
        expect(new Set(waitingIds).size).toBeGreaterThanOrEqual(32);
      });
    });
  });
  afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  test('a few jobs are shared, and each organisation gets its figures and its alert', async () => {
    expect(waitingIds.filter((id) => Number(id) >= first.org.id)).toEqual([]);
    expect(await first.texts()).toEqual([expect.stringContaining('$100.00')]);
    expect(await second.texts()).toEqual([expect.stringContaining('$101.00')]);
  });

  test('an organisation whose turn is stuck holds up no other that shares its job', async () => {
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'`;
    await eventually(async () => expect(await service.sql(waiting)).toHaveLength(1));
    await beside.send(logs([spending(2)]));
    expect(await beside.total('cost')).toEqual({ cost: '2.00' });
    await locker.query('ROLLBACK');
    expect(await stuck.total('cost')).toEqual({ cost: '1.00' });
  });
});
