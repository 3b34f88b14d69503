import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import {
  addDays,
  count,
  dayRange,
  daysWithin,
  decimal,
  DEFINITIONS,
  money,
  percent,
  shortCount,
  shortDay,
  shortPercent,
} from '../../format';
import type { SpendFilter } from '../../state';
import { Chart, Figure, Figures, Loaded } from '../../ui';

const FIGURES = graphql(`
  query NarrationFigures($filter: SpendFilter!) {
    org { spend(filter: $filter) { narration {
      spend: spendOrNull { cost tokenBilledCost: tokenBilledCostOrNull requests }
      share { ofCost: ofCostOrNull ofRequests: ofRequestsOrNull }
      agentTime { hours narrationCostPerHour refreshesPerHour }
      contextPerRefresh: contextPerRefreshOrNull
    } } }
  }
`);
const AT_MOST = graphql(`
  query NarrationAtMost($filter: SpendFilter!) {
    org { spend(filter: $filter) { coverage { narrationShare { atMost } } } }
  }
`);
const WEEKS = graphql(`
  query NarrationWeeks($filter: SpendFilter!) {
    org { spend(filter: $filter) { narration { byWeek { key share { ofCost: ofCostOrNull ofRequests: ofRequestsOrNull } } } } }
  }
`);

export function NarrationFigures({ filter }: { filter: SpendFilter }): ReactNode {
  const query = useApi(FIGURES, { filter });
  const bound = useApi(AT_MOST, { filter });
  const atMost = bound.loading ? undefined : bound.data?.org.spend.coverage.narrationShare.atMost;
  return (
    <Loaded query={query} height={75}>
      {({ org }) => {
        const { spend, share, agentTime, contextPerRefresh } = org.spend.narration;
        const couldBeMore = typeof atMost === 'number' && percent(atMost) !== percent(share.ofCost);
        return (
          <Figures>
            <Figure name="Narration" means={DEFINITIONS.narration} value={money(spend?.cost)}>
              {spend
                ? spend.tokenBilledCost !== null && `${money(spend.tokenBilledCost)} of it token-billed`
                : 'Too few people to show'}
            </Figure>
            <Figure
              name="Share of cost"
              means="Taken over Claude Code's requests that name a source. Where events are missing, the most is what it would be if all the missing side calls were narration."
              value={percent(share.ofCost)}
            >
              {couldBeMore
                ? `At most ${percent(atMost)}`
                : share.ofRequests !== null && `${percent(share.ofRequests)} of requests`}
            </Figure>
            <Figure
              name="Per agent-hour"
              means={DEFINITIONS.perAgentHour}
              value={money(agentTime?.narrationCostPerHour)}
            >
              {agentTime ? `Over ${decimal(agentTime.hours)} agent-hours` : 'Too few people to show'}
            </Figure>
            <Figure
              name="Calls"
              means="One call is one refresh of one agent's status line."
              value={count(spend?.requests)}
            >
              {typeof agentTime?.refreshesPerHour === 'number' &&
                `${count(agentTime.refreshesPerHour)} per agent-hour`}
            </Figure>
            <Figure
              name="Tokens per call"
              means="The prompt of a mean call, cached or not. A fork sends the agent's whole conversation again, and a short note a few thousand tokens."
              value={shortCount(contextPerRefresh)}
            />
          </Figures>
        );
      }}
    </Loaded>
  );
}

export function WeeklyShare({ filter }: { filter: SpendFilter }): ReactNode {
  const query = useApi(WEEKS, { filter });
  return (
    <div className="stack divided">
      <h2>Its share, week by week</h2>
      <Loaded query={query} height={229}>
        {({ org }) => {
          const weeks = org.spend.narration.byWeek;
          const days = weeks.map(({ key }) =>
            daysWithin({ from: key as string, to: addDays(key as string, 6) }, filter),
          );
          return (
            <Chart
              label="Narration's share by week"
              height={200}
              points={days.map((week, index) => ({
                tick: shortDay(week.from),
                title: dayRange(week),
                withheld: !weeks[index]?.share,
              }))}
              series={[
                {
                  name: 'Of cost',
                  color: 'var(--narration)',
                  kind: 'area',
                  values: weeks.map(({ share }) => share?.ofCost ?? null),
                },
                {
                  name: 'Of requests',
                  color: 'var(--main)',
                  kind: 'line',
                  values: weeks.map(({ share }) => share?.ofRequests ?? null),
                },
              ]}
              format={percent}
              formatTick={shortPercent}
            />
          );
        }}
      </Loaded>
    </div>
  );
}
