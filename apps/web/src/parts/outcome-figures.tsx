import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../api';
import { count, DEFINITIONS, money, NO_FIGURE, percent, plural, workingTime } from '../format';
import type { SpendFilter } from '../state';
import { Card, Empty, Figure, Figures, Loaded } from '../ui';
import { WithheldNote } from './withheld-note';

export const OUTCOMES = graphql(`
  query Outcomes($filter: SpendFilter!) {
    org { spend(filter: $filter) { outcomes {
      commits pullRequests linesAdded linesRemoved editsAccepted editsRejected editAcceptance activeSeconds
      costPerCommit costPerPullRequest coveredCost leftOutCost commitsWithoutCost hasUnpriced
      countsWithheld costsWithheld
    } } }
  }
`);

type Outcomes = NonNullable<ResultOf<typeof OUTCOMES>['org']['spend']['outcomes']>;

interface OutcomeCardProps {
  title?: string;
  filter: SpendFilter;
  actions?: ReactNode;
  /** Goes under the figures, where there are any. */
  children?: ReactNode;
}

/** What the agent did for some spend. The caveat is part of the card, so that no page shows the counts without it. */
export function OutcomeCard({
  title = 'What the agent did',
  filter,
  actions,
  children,
}: OutcomeCardProps): ReactNode {
  return (
    <Card title={title} lead={DEFINITIONS.outcomes} actions={actions}>
      <Loaded query={useApi(OUTCOMES, { filter })} height={110}>
        {({
          org: {
            spend: { outcomes },
          },
        }) => {
          if (!outcomes)
            return (
              <Empty title="Not known under this filter">
                Outcomes can be narrowed only by member, team, cost centre, key, repository and coding agent.
              </Empty>
            );
          if (outcomes.countsWithheld)
            return <Empty title="Withheld">These counts would point at too few people.</Empty>;
          if (outcomes.commits === null)
            return (
              <Empty title="Not known">
                No outcome arrived. Claude Code sends them with its metrics, and other agents and imported
                history have none.
              </Empty>
            );
          return (
            <>
              <OutcomeFigures {...outcomes} />
              <LeftOut {...outcomes} />
              {children}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function OutcomeFigures(outcomes: Outcomes): ReactNode {
  const { costPerCommit, costPerPullRequest, editsAccepted, editsRejected, activeSeconds } = outcomes;
  return (
    <Figures>
      <Figure name="Commits" means={DEFINITIONS.commits} value={count(outcomes.commits)}>
        and {plural(outcomes.pullRequests ?? 0, 'pull request')}
      </Figure>
      <Figure
        name="Cost per commit"
        means={DEFINITIONS.costPerCommit}
        value={money(costPerCommit)}
        estimate={costPerCommit !== null && outcomes.hasUnpriced && DEFINITIONS.unpriced}
      >
        {outcomes.costsWithheld
          ? 'Too few people to show'
          : costPerPullRequest !== null && `${money(costPerPullRequest)} per pull request`}
      </Figure>
      <Figure name="Lines added" means={DEFINITIONS.lines} value={count(outcomes.linesAdded)}>
        and {count(outcomes.linesRemoved)} removed
      </Figure>
      <Figure
        name="Edits accepted"
        means={DEFINITIONS.editAcceptance}
        value={percent(outcomes.editAcceptance)}
      >
        {count(editsAccepted)} of {count(Number(editsAccepted) + Number(editsRejected))}
      </Figure>
      <Figure
        name="Active time"
        means="Time in which the agent worked or someone typed, over all sessions."
        value={activeSeconds === null ? NO_FIGURE : workingTime(Number(activeSeconds))}
      >
        {activeSeconds === null && 'Not reported'}
      </Figure>
    </Figures>
  );
}

function LeftOut({ costsWithheld, coveredCost, leftOutCost, commitsWithoutCost }: Outcomes): ReactNode {
  if (costsWithheld) return <WithheldNote shown />;
  return (
    <p className="muted small">
      The cost per commit divides <b>{money(coveredCost)}</b> at token prices.{' '}
      {Number(leftOutCost) === 0 ? (
        'No cost is left out.'
      ) : (
        <>
          It leaves out <b>{money(leftOutCost)}</b>, of sessions whose metrics did not arrive.
        </>
      )}
      {Number(commitsWithoutCost) > 0 &&
        ` It does not count ${plural(Number(commitsWithoutCost), 'commit')} of sessions whose requests did not arrive.`}
    </p>
  );
}
