import { expect, test } from 'vitest';
import { type FiguredLine, noticeWithFigures, publicFields } from '../src/published/figures';

const DAYS = { from: '2026-12-14', to: '2026-12-20' };
const COSTS = {
  ...{ requests: 3, unpricedRequests: 0, cost: '9.00', narrationCost: '1.00', sourcedCost: '9.00' },
  ...{ tokenBilledCost: '7.00', subscriptionValue: '0.00', unknownBillingCost: '2.00' },
};

const figuresOf = (payload: object): object[] =>
  noticeWithFigures({
    payload: { version: 1, timeZone: 'UTC', moreLines: 0, contributors: [], ...payload },
    notice: null,
  }).lines.map(({ figures = {} }: FiguredLine) => publicFields(figures));

test("a digest has a budget's unknown billing only where its sentence tells of it", () => {
  const lines = ['TOKEN_BILLED_COST', 'TOTAL_COST'].map((measure) => ({
    subject: { kind: 'org' },
    budget: { name: 'All', measure },
    days: DAYS,
    standing: { spent: '7.00', limit: '10.00' },
    subjects: { kind: 'org', count: 1, atLimit: 0 },
    unknownBillingCost: '2.00',
  }));
  const totals = { counted: COSTS, weekBefore: COSTS };
  expect(figuresOf({ kind: 'WEEKLY_DIGEST', week: DAYS, lines, totals })).toMatchObject([
    { unknownBillingCost: '2.00' },
    { unknownBillingCost: null },
  ]);
});

test("a line has ids as text, and no count of people, tags or later release's field", () => {
  const told = { cost: '9.00', passed: { rate: 'LIMIT', hourlyCost: '5.00' } };
  const line = {
    ...told,
    ...{ subject: { kind: 'member', id: 1 }, people: 0, tagSetId: 4, later: '1.00' },
    mostlyIn: { repository: 'acme/api', sessionId: 12 },
  };
  const hourEndsAt = '2026-12-25T18:00:00.000Z';
  expect(
    figuresOf({ kind: 'RUNAWAY_MEMBER', hourEndsAt, lines: [line], totals: { counted: COSTS } }),
  ).toEqual([{ ...told, mostlyIn: { repository: 'acme/api', sessionId: '12' } }]);
});
