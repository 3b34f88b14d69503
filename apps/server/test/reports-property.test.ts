import { useService } from '@tokentab/testing/service';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { advice } from './from-raw/changes';
import { between, makeHistory, one, SEED } from './from-raw/history';
import { expected, QUERY } from './from-raw/reports';
import {
  dayOf,
  DIMENSIONS,
  distinct,
  everything,
  FILTERS,
  groups,
  plus,
  START,
  START_OF,
  taken,
} from './from-raw/rows';

// Every report, from the rollups, against the same report worked out from the rows of `requests` by from-raw/,
// which shares no code with the reports.

const service = useService();
let org, readers;

beforeAll(async () => {
  const history = await makeHistory(service);
  org = history.org;
  const teamId = distinct(everything, FILTERS.teamIds).find((id) => id !== null);
  readers = {
    admin: { client: org },
    member: {
      client: await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' }),
      only: ['memberIds', history.memberId],
    },
    lead: { client: await org.newKey('TEAM_LEAD', { teamId }), only: ['teamIds', teamId] },
  };
});

async function check({ filter, reader, by, interval }) {
  const { client, only: [list, id] = [] } = readers[reader];
  const answer = await client.data(QUERY, { filter, by, interval, changedOn: plus(filter.from, 2) });
  const visible = list
    ? { ...filter, [list]: (filter[list] ?? [id]).filter((asked) => asked === id) }
    : filter;
  const { advice: given, ...reports } = answer.org.spend;
  expect(reports).toEqual(expected(visible, by, interval));
  const due = advice(visible, list && { [list]: [id] });
  expect(given).toEqual(expect.arrayContaining(due));
  expect(given).toHaveLength(due.length);
}

test('every report from the rollups equals the same report from raw requests', async () => {
  expect(everything.length).toBeGreaterThan(500);
  const keysOf = (name) => distinct(everything, FILTERS[name]).filter((key) => key !== null);
  const listOf = (name) =>
    fc.subarray(keysOf(name), { minLength: Math.ceil(keysOf(name).length / 2) }).map((keys) => [name, keys]);
  const anyQuestion = (names) =>
    fc.record({
      filter: fc
        .tuple(between(0, 9), between(4, 14), ...names.map(listOf))
        .map(([first, days, ...lists]) => ({
          from: plus(dayOf(START), first),
          to: plus(dayOf(START), first + days),
          ...Object.fromEntries(lists),
        })),
      reader: one('admin', 'admin', 'member', 'lead'),
      by: one(...Object.keys(DIMENSIONS)),
      interval: one(...Object.keys(START_OF)),
    });
  // Each filter decides which rollup answers, so each gets its turn.
  const names = Object.keys(FILTERS);
  const turns = [
    [],
    [],
    ...names.map((name) => [name]),
    ['teamIds', 'models'],
    ['memberIds', 'categories', 'sessionIds'],
  ];
  for (const [index, turn] of turns.entries()) {
    await fc.assert(fc.asyncProperty(anyQuestion(turn), check), {
      seed: SEED + index,
      numRuns: 1,
      unbiased: true,
      endOnFailure: true,
    });
  }
}, 120_000);

test('in aggregate-only mode no row, point or remainder covers too few people', async () => {
  const MINIMUM = 3;
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: MINIMUM });
  const filter = { from: dayOf(START), to: plus(dayOf(START), 18) };
  const rows = taken(filter);
  const few = (some) => some.length > 0 && distinct(some, (row) => row.member_id).length < MINIMUM;
  const counts = { shown: 0, withheld: 0 };
  for (const [by, [, keyOf]] of Object.entries(DIMENSIONS).filter(([by]) => by !== 'MEMBER')) {
    const { breakdown, splitTrend } = await org.spend(
      `breakdown(by: ${by}) { rows { key } }
      splitTrend(by: ${by}, top: 3, withholdSmall: true) { series { key points { start withheld } } other { start withheld } }`,
      filter,
    );
    const listed = breakdown.rows.map(({ key }) => key);
    const large = groups(rows, keyOf)
      .filter(([, own]) => !few(own))
      .map(([key]) => key);
    expect(large).toEqual(expect.arrayContaining(listed));
    // One row joins the small ones, and one more for each part of a total that they would give away.
    expect(listed.length).toBeGreaterThanOrEqual(
      large.length - (['SOURCE', 'CATEGORY'].includes(by) ? 3 : 1),
    );
    expect(few(rows.filter((row) => !listed.includes(keyOf(row))))).toBe(false);

    const seriesOf = (row) =>
      splitTrend.series.find(({ key }) => key === keyOf(row))?.points ?? splitTrend.other;
    const pointOf = (row) => seriesOf(row).find(({ start }) => start === row.day);
    const [shown, withheld] = [false, true].map((flag) =>
      rows.filter((row) => pointOf(row).withheld === flag),
    );
    const smallPoints = groups(shown, pointOf).filter(([, own]) => few(own));
    // A series' total less its shown points, or a day's shown total less its shown series.
    const smallRests = [
      ...groups(withheld, seriesOf),
      ...groups(withheld, (row) => row.day).filter(([day]) => shown.some((row) => row.day === day)),
    ].filter(([, own]) => few(own));
    expect([smallPoints, smallRests]).toEqual([[], []]);
    counts.shown += shown.length;
    counts.withheld += withheld.length;
  }
  expect(Math.min(counts.shown, counts.withheld)).toBeGreaterThan(500);
});
