import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { count, money, shortCount, shortMoney } from '../../format';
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
          return (
            <>
              <Chart
                label={`${MEASURES[measure]} over time`}
                points={points}
                series={[{ name: MEASURES[measure], color: 'var(--tool)', kind: 'bar', values }]}
                format={isCost ? money : count}
                formatTick={isCost ? shortMoney : shortCount}
              />
              <WithheldNote shown={points.some(({ withheld }) => withheld)} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
