import { logs, request, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import fc from 'fast-check';
import { expect, test } from 'vitest';

// A long range is read as whole years and months, plus or minus the months and days at its edges.

const service = useService();
const dayAt = (index) => new Date(Date.UTC(2026, 7, 28 + index)).toISOString().slice(0, 10);

/** Each night has a dollar amount and a source of its own, so a day too many or too few shows. */
const NIGHTS = Array.from({ length: 100 }, (_, index) => ({
  index,
  dollars: index + 1,
  member: `dev-0${(index % 3) + 1}@example.com`,
  source: index % 10 === 0 ? undefined : `source_${index}`,
}));

function costsBy(name, nights) {
  const dollars = {};
  for (const night of nights) {
    const label = night[name] ?? '(none)';
    dollars[label] = (dollars[label] ?? 0) + night.dollars;
  }
  return Object.fromEntries(Object.entries(dollars).map(([label, sum]) => [label, `${sum}.00`]));
}

test('any range holds its own days and no others, also after they move to other months', async () => {
  const org = await service.org();
  await org.send(
    logs(
      NIGHTS.map(({ index, dollars, member, source }) =>
        spending(dollars, { 'user.email': member, query_source: source }, `${dayAt(index)}T23:00:00Z`),
      ),
    ),
  );
  const check = (shift) => async (ends) => {
    const [first, last] = ends.toSorted((a, b) => a - b);
    const nights = NIGHTS.filter(({ index }) => index + shift >= first && index + shift <= last);
    const range = { from: dayAt(first), to: dayAt(last) };
    expect(await org.costs('MEMBER', range)).toEqual(costsBy('member', nights));
    const { breakdown } = await org.spend(
      'breakdown(by: SOURCE, top: 200) { rows { label spend { cost } } }',
      range,
    );
    expect(Object.fromEntries(breakdown.rows.map((row) => [row.label, row.spend.cost]))).toEqual(
      costsBy('source', nights),
    );
  };
  const end = fc.noBias(fc.integer({ min: -10, max: 110 }));
  // September exactly, all of it but its ends, one day, and two months' edges with nothing between.
  const examples = [[[4, 33]], [[5, 32]], [[40, 40]], [[30, 36]]];
  const holds = (shift) =>
    fc.assert(fc.asyncProperty(fc.tuple(end, end), check(shift)), { seed: shift, numRuns: 18, examples });

  await holds(0);
  await org.data('mutation { updateOrg(input: { timeZone: "Asia/Tokyo" }) { id } }');
  await holds(1);
});

test('a range of years holds its own months and no others', async () => {
  const org = await service.org();
  // The 15th of each month from November 2023 to April 2026 costs twice the one before, so each sum is one range's.
  const dayIn = (month, day) => new Date(Date.UTC(2023, 10 + month, day)).toISOString().slice(0, 10);
  const months = Array.from({ length: 30 }, (_, month) => month);
  await org.send(
    logs(
      months.map((month) =>
        request(
          { input_tokens: 2 ** month, cost_usd: 2 ** month / 250_000 },
          `${dayIn(month, 15)}T12:00:00Z`,
        ),
      ),
    ),
  );
  const end = fc.noBias(fc.tuple(fc.integer({ min: -3, max: 33 }), fc.constantFrom(0, 1, 15, 16)));
  const check = async (...ends) => {
    const [from, to] = ends.map((each) => dayIn(...each)).sort();
    const inside = months.filter((month) => dayIn(month, 15) >= from && dayIn(month, 15) <= to);
    const { breakdown } = await org.spend('breakdown(by: MEMBER) { rows { spend { inputTokens } } }', {
      from,
      to,
    });
    expect(breakdown.rows[0]?.spend.inputTokens ?? '0').toBe(
      String(inside.reduce((sum, month) => sum + 2 ** month, 0)),
    );
  };
  // 2024 exactly, and all of it but its first and last month.
  const examples = [
    [
      [2, 1],
      [14, 0],
    ],
    [
      [3, 1],
      [13, 0],
    ],
  ];
  await fc.assert(fc.asyncProperty(end, end, check), { seed: 1, numRuns: 40, examples });
});
