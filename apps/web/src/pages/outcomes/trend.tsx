import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { count, money, plural, shortCount, shortMoney } from '../../format';
import { useSteps } from '../../parts/steps';
import { WithheldNote } from '../../parts/withheld-note';
import { type SpendFilter, useChoice } from '../../state';
import { Chart, Loaded, Tabs } from '../../ui';

const TREND = graphql(`
  query OutcomeTrend($filter: SpendFilter!, $interval: Interval!) {
    org { spend(filter: $filter) { outcomeTrend(interval: $interval) {
      start outcomes { commits pullRequests linesAdded costPerCommit leftOutCost countsWithheld costsWithheld }
    } } }
  }
`);

const MEASURES = {
  commits: 'Commits',
  pullRequests: 'Pull requests',
  linesAdded: 'Lines added',
  costPerCommit: 'Cost per commit',
};

export function OutcomeTrend({ filter }: { filter: SpendFilter }): ReactNode {
  const [measure, setMeasure] = useChoice('show', MEASURES);
  const { interval, tabs, stepAt } = useSteps(filter);
  const query = useApi(TREND, { filter, interval });
  const isCost = measure === 'costPerCommit';
  return (
    <div className="stack divided">
      <div className="card-head">
        <h2>Over time</h2>
        <div className="row">
          <Tabs label="Measure" choices={MEASURES} value={measure} onChange={setMeasure} />
          {tabs}
        </div>
      </div>
      <Loaded query={query} height={260}>
        {({ org }) => {
          const trend = org.spend.outcomeTrend ?? [];
          const points = trend.map(({ start, outcomes: { countsWithheld, costsWithheld, leftOutCost } }) => {
            const { tick, title } = stepAt(start);
            return {
              tick,
              title:
                isCost && Number(leftOutCost) > 0 ? `${title}, leaving out ${money(leftOutCost)}` : title,
              withheld: countsWithheld || (isCost && costsWithheld),
            };
          });
          const values = trend.map(({ outcomes }) =>
            outcomes[measure] === null ? null : Number(outcomes[measure]),
          );
          // An empty bar would pass for 0.
          const unknown = trend.filter(
            ({ outcomes }) => outcomes.commits === null && Number(outcomes.leftOutCost) > 0,
          ).length;
          return (
            <>
              <Chart
                label={`${MEASURES[measure]} over time`}
                points={points}
                series={[{ name: MEASURES[measure], color: 'var(--tool)', kind: 'bar', values }]}
                format={isCost ? money : count}
                formatTick={isCost ? shortMoney : shortCount}
              />
              {unknown > 0 && (
                <p className="muted small">
                  Not known for {plural(unknown, interval.toLowerCase())} with cost, since no outcome arrived.
                </p>
              )}
              <WithheldNote shown={points.some(({ withheld }) => withheld)} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
