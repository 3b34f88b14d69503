import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../api';
import { CATEGORY_NAMES, categoryColor, DEFINITIONS, money, shortMoney } from '../format';
import { type Dimension, type SpendFilter, useChoice, useRange } from '../state';
import { Chart, Loaded, rowName, type Series, Tabs, Term } from '../ui';
import { useSteps } from './steps';
import { WithheldNote } from './withheld-note';

const TREND = graphql(`
  query Trend($filter: SpendFilter!, $by: Dimension!, $interval: Interval!) {
    org { spend(filter: $filter) {
      trend(interval: $interval, withholdSmall: true) { start withheld spend { cost } }
      splitTrend(by: $by, interval: $interval, top: 10, withholdSmall: true) { series { key label points { spend { cost } } } }
    } }
  }
`);

type Report = ResultOf<typeof TREND>['org']['spend'];

const SPLITS = { CATEGORY: 'By category', BILLING_MODE: 'By billing' };
const BILLING_COLORS: Record<string, string> = {
  TOKEN: 'var(--main)',
  SUBSCRIPTION: 'var(--tool)',
  UNKNOWN: 'var(--unattributed)',
};
/** From the bottom up, whatever their sizes, so that a colour keeps its place. */
const STACKING = [...Object.keys(CATEGORY_NAMES), ...Object.keys(BILLING_COLORS)];
const FLOAT_NOISE = 1e-6;

/** Cost over time. A click on a bar narrows the page to its days. */
export function SpendTrend({ filter }: { filter: SpendFilter }): ReactNode {
  const { setRange } = useRange();
  const [by, setBy] = useChoice('split', SPLITS);
  const { interval, tabs, stepAt } = useSteps(filter);
  const query = useApi(TREND, { filter, by, interval });

  return (
    <div className="stack divided">
      <div className="card-head">
        <h2>
          <Term means={DEFINITIONS.cost}>Cost at token prices</Term>
        </h2>
        <div className="row">
          <Tabs label="Split" choices={SPLITS} value={by} onChange={setBy} />
          {tabs}
        </div>
      </div>
      <Loaded query={query} height={289}>
        {({
          org: {
            spend: { trend, splitTrend },
          },
        }) => {
          const steps = trend.map(({ start, withheld }) => ({ ...stepAt(start), withheld }));
          return (
            <>
              <Chart
                label="Cost over time"
                points={steps}
                series={barsOf(by, splitTrend.series, trend)}
                format={money}
                formatTick={shortMoney}
                onSelect={steps.length > 1 ? (index) => setRange(steps[index]?.days ?? filter) : undefined}
              />
              <WithheldNote shown={trend.some(({ withheld }) => withheld)} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

function barsOf(by: Dimension, series: Report['splitTrend']['series'], wholes: Report['trend']): Series[] {
  const bars = series
    .toSorted((a, b) => STACKING.indexOf(a.key ?? '') - STACKING.indexOf(b.key ?? ''))
    .map(({ key, label, points }): Series => ({
      name: rowName(by, key, label),
      color: BILLING_COLORS[key ?? ''] ?? categoryColor(key ?? 'OTHER'),
      kind: 'bar',
      values: points.map(({ spend }) => Number(spend.cost)),
    }));
  // Where privacy withholds some parts of a bar, it must still stand as high as its whole.
  const rest = wholes
    .map(({ spend }, index) =>
      bars.reduce((left, { values }) => left - (values[index] ?? 0), Number(spend.cost)),
    )
    .map((left) => (left > FLOAT_NOISE ? left : 0));
  return rest.some(Boolean)
    ? [...bars, { name: 'Not split further', color: 'var(--edge)', kind: 'bar', values: rest }]
    : bars;
}
