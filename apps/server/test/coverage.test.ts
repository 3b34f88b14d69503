import { CAPTURE_DAYS, costMetric, DAY, dev, event, logs, NOON, request, spending } from '@tokentab/testing';
import { jsonLines } from '@tokentab/testing/export-files';
import { useService } from '@tokentab/testing/service';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const service = useService();
const GAP = 'total { cost } coverage { metricCost missingEventCost }';
const FINDINGS = 'findings { kind count cost members { label } }';
const minute = (count) => Date.parse(NOON) + count * 60_000;
const findings = async (client, filter?) =>
  (await client.spend(`coverage { ${FINDINGS} }`, filter)).coverage.findings.map(
    ({ kind, count, cost, members }) =>
      `${kind} ${count} ${cost} ${members.map(({ label }) => label.slice(0, 6))}`,
  );

test.concurrent('$10 in the metric and $7 in events is $7 spent and $3 missing', async () => {
  const org = await service.org();
  await org.send(costMetric([{ dollars: 10 }]), logs([spending(7)]));
  expect(await org.spend(GAP)).toEqual({
    total: { cost: '7.00' },
    coverage: { metricCost: '10.00', missingEventCost: '3.00' },
  });
  expect(await findings(org)).toEqual(['MISSING_EVENTS 1 3.00 dev-01']);
});

test.concurrent(
  "$10 of events and $0.30 of metric is $10 with nothing missing, and hides no other session's gap",
  async () => {
    const org = await service.org();
    await org.send(logs([spending(10)]));
    expect((await org.spend(GAP)).coverage).toEqual({ metricCost: null, missingEventCost: null });
    await org.send(costMetric([{ dollars: 0.3 }]));
    expect(await org.spend(GAP)).toEqual({
      total: { cost: '10.00' },
      coverage: { metricCost: '0.30', missingEventCost: '0.00' },
    });
    await org.send(costMetric([{ dollars: 2, attributes: { 'session.id': 'session-2' } }]));
    expect((await org.spend(GAP)).coverage.missingEventCost).toBe('2.00');
  },
);

test.concurrent('two cumulative series that differ only in their start add up', async () => {
  const org = await service.org();
  const points = [
    [10, -60, 1],
    [1, -30, 2],
    [11, -60, 3],
    [2, -30, 4],
  ];
  await org.send(
    ...points.map(([dollars, start, at]) =>
      costMetric([{ dollars, start: minute(start), at: minute(at) }], 'cumulative'),
    ),
  );
  expect((await org.spend(GAP)).coverage.metricCost).toBe('13.00');
});

test.concurrent('a session is compared whole, and dated to its last point', async () => {
  const org = await service.org();
  const [before, after] = ['2026-12-09T23:59:00Z', `${DAY}T00:01:00Z`];
  await org.send(
    logs([spending(4, {}, before)]),
    costMetric([
      { dollars: 1, at: before },
      { dollars: 4, start: before, at: after },
    ]),
  );
  expect((await org.spend(GAP, { from: '2026-12-09', to: '2026-12-09' })).coverage.metricCost).toBeNull();
  expect((await org.spend(GAP)).coverage).toEqual({ metricCost: '5.00', missingEventCost: '1.00' });
});

test.concurrent('the narration share is a range, widened by missing auxiliary cost alone', async () => {
  const org = await service.org();
  await org.send(
    logs([spending(7), spending(1, { query_source: 'agent_summary' })]),
    costMetric([{ dollars: 12 }, { dollars: 3, attributes: { query_source: 'auxiliary' } }]),
  );
  const selection = 'coverage { missingEventCost missingAuxiliaryCost narrationShare { seen atMost } }';
  expect((await org.spend(selection)).coverage).toEqual({
    missingEventCost: '7.00',
    missingAuxiliaryCost: '2.00',
    narrationShare: { seen: 1 / 8, atMost: 3 / 10 },
  });
  expect((await org.spend(selection, { categories: ['MAIN', 'NARRATION'] })).coverage).toEqual({
    missingEventCost: null,
    missingAuxiliaryCost: null,
    narrationShare: { seen: 1 / 8, atMost: null },
  });
});

test.concurrent('each hole is found, and a member is shown only their own', async () => {
  const org = await service.org();
  const numbered = (sequences) =>
    logs(
      sequences.map((sequence) =>
        event('user_prompt', { ...dev(1), 'event.sequence': sequence }, minute(sequence)),
      ),
    );
  await org.send(
    numbered([0, 1, 2]),
    numbered([7, 8]),
    costMetric([
      { dollars: 5, attributes: dev(2) },
      { dollars: 6, attributes: { ...dev(3), 'session.id': undefined } },
    ]),
    logs([
      spending(1, { ...dev(3), query_source: undefined }),
      request({ ...dev(4), model: 'claude-opus-9' }),
      spending(1, dev(5), '2026-12-03T12:00:00Z'),
      spending(1, dev(6), '2026-12-04T12:00:00Z'),
    ]),
  );
  await org.ingest.post({
    path: '/v1/logs',
    headers: { 'content-type': 'application/json' },
    body: Buffer.from('?'),
  });
  expect(await findings(org)).toEqual([
    'METRICS_WITHOUT_EVENTS 1 5.00 dev-02',
    'METRICS_WITHOUT_SESSION 1 6.00 dev-03',
    'LOST_BATCHES 1 null dev-01',
    'REQUESTS_WITHOUT_SOURCE 1 1.00 dev-03',
    'UNPRICED_REQUESTS 1 null dev-04',
    'SILENT_MEMBERS 1 null dev-05',
  ]);
  expect(await findings(org, CAPTURE_DAYS)).toContain('REFUSED_EXPORTS 1 null ');
  expect((await org.spend('coverage { lostEvents }')).coverage.lostEvents).toBe('4');
  expect(await findings(await org.newKey('MEMBER', { memberEmail: 'dev-02@example.com' }))).toEqual([
    'METRICS_WITHOUT_EVENTS 1 5.00 dev-02',
  ]);

  await org.send(numbered([3, 4, 5, 6]));
  expect((await org.spend('coverage { lostEvents }')).coverage.lostEvents).toBe('0');
});

test.concurrent("totals and coverage don't depend on order, batching or repetition", async () => {
  const step = fc.record({
    session: fc.nat(2),
    cents: fc.integer({ min: 1, max: 500 }),
    narration: fc.boolean(),
    hasId: fc.boolean(),
    lost: fc.nat(4).map((draw) => draw === 0),
  });
  const story = fc.array(step, { minLength: 12, maxLength: 30 }).chain((steps) => {
    const everyItem = Array.from({ length: steps.length * 2 }, (_, index) => index);
    const order = fc
      .subarray(everyItem)
      .chain((again) =>
        fc.shuffledSubarray([...everyItem, ...again], { minLength: everyItem.length + again.length }),
      );
    return fc.record({ steps: fc.constant(steps), order, batchSize: fc.integer({ min: 1, max: 9 }) });
  });

  await fc.assert(
    fc.asyncProperty(story, async ({ steps, order, batchSize }) => {
      // Each step is an event, which may be lost, and a point. Session 0's metric is cumulative.
      const sessions = [0, 1, 2].map(() => ({ sequence: 0, cents: 0, lastArrived: -1, arrived: 0 }));
      const items = steps.flatMap(({ session, cents, narration, hasId, lost }, index) => {
        const state = sessions[session];
        const sequence = state.sequence++;
        state.cents += cents;
        if (!lost) Object.assign(state, { lastArrived: sequence, arrived: state.arrived + 1 });
        const who = { 'session.id': `session-${session}`, 'user.email': `dev-0${session}@example.com` };
        const attributes = {
          ...who,
          'event.sequence': sequence,
          request_id: hasId ? `req_${index}` : undefined,
          query_source: narration ? 'agent_summary' : 'sdk',
        };
        const point = {
          attributes: who,
          at: minute(index + 1),
          ...(session === 0
            ? { dollars: state.cents / 100 }
            : { dollars: cents / 100, start: minute(index) }),
        };
        return [
          { record: lost ? undefined : spending(cents / 100, attributes, minute(index)) },
          session === 0 ? { cumulative: point } : { delta: point },
        ];
      });

      const org = await service.org();
      for (let start = 0; start < order.length; start += batchSize) {
        const some = (kind) =>
          order.slice(start, start + batchSize).flatMap((index) => items[index][kind] ?? []);
        const messages = [
          logs(some('record')),
          costMetric(some('delta')),
          costMetric(some('cumulative'), 'cumulative'),
        ];
        const route = ['protobuf', 'json', 'upload'][(start / batchSize) % 3];
        if (route === 'upload') await org.ingest.upload(jsonLines(messages));
        else await Promise.all(messages.map((message) => org.ingest.export(message, route)));
      }

      const dollars = (counts) =>
        (steps.filter(counts).reduce((sum, { cents }) => sum + cents, 0) / 100).toFixed(2);
      expect(
        await org.spend(
          'total { cost narration { cost } } coverage { metricCost missingEventCost lostEvents }',
        ),
      ).toEqual({
        total: {
          cost: dollars(({ lost }) => !lost),
          narration: { cost: dollars(({ lost, narration }) => !lost && narration) },
        },
        coverage: {
          metricCost: dollars(() => true),
          missingEventCost: dollars(({ lost }) => lost),
          lostEvents: String(
            sessions.reduce((sum, { lastArrived, arrived }) => sum + lastArrived + 1 - arrived, 0),
          ),
        },
      });
    }),
    { seed: 3, numRuns: 10, endOnFailure: true },
  );
});
