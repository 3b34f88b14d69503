import './budget-summary.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, type Schema, useApi } from '../api';
import { count, DEFINITIONS, money, shortPercent } from '../format';
import { useViewer } from '../state';
import { Badge, Card, Empty, Estimate, Loaded, Meter } from '../ui';

const BUDGETS = graphql(`
  query BudgetSummary($memberId: ID) {
    org { budgets {
      id name scope period paused memberId
      status(top: 1, memberId: $memberId) {
        subjectCount overCount withheldCount
        standings { label spent limit ofLimit forecast uncountedUnknownBilling: uncountedUnknownBillingOrNull }
      }
    } }
  }
`);

type Budget = ResultOf<typeof BUDGETS>['org']['budgets'][number];

const SHOWN = 4;
const PERIODS: Record<Schema<'BudgetPeriod'>, string> = {
  DAY: 'today',
  WEEK: 'this week',
  MONTH: 'this month',
  QUARTER: 'this quarter',
  YEAR: 'this year',
};

/** Down, so that 99.6% doesn't read as spent. In floats, 0.29 × 100 is just under 29. */
const wholePercents = (share: number): number => Math.floor(share * 100 + 1e-9) / 100;

const usedOf = ({ status }: Budget): number => status.standings[0]?.ofLimit ?? 0;

/** The budgets nearest to their limits, or those on one member. Only an admin is told that there are none. */
export function BudgetSummary({ memberId }: { memberId?: string }): ReactNode {
  const { isAdmin } = useViewer();
  const query = useApi(BUDGETS, { memberId });
  const budgets = (query.data?.org.budgets ?? [])
    .filter(
      (budget) =>
        !memberId ||
        budget.memberId === memberId ||
        (budget.scope === 'EACH_MEMBER' && budget.status.standings.length > 0),
    )
    .sort((a, b) => usedOf(b) - usedOf(a));
  if (budgets.length === 0 && !query.failure && (memberId || !isAdmin))
    return query.loading && <span className="unseen" aria-busy />;
  return (
    <Card
      title="Budgets"
      lead="As they stand now, whatever the days and filters above."
      actions={<Link href="/budgets">{budgets.length > SHOWN ? `All ${budgets.length}` : 'Details'}</Link>}
    >
      <Loaded query={query} height={200}>
        {() =>
          budgets.length > 0 ? (
            <div className="budget-lines">
              {budgets.slice(0, SHOWN).map((budget) => (
                <BudgetLine key={budget.id} budget={budget} forOne={memberId !== undefined} />
              ))}
            </div>
          ) : (
            <Empty
              action={
                <Link className="button" href="/budgets">
                  Set a budget
                </Link>
              }
            >
              A budget warns you in Slack before the bill does.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function BudgetLine({
  budget: { name, scope, period, paused, status },
  forOne,
}: {
  budget: Budget;
  forOne: boolean;
}): ReactNode {
  const {
    subjectCount,
    overCount,
    withheldCount,
    standings: [standing],
  } = status;
  const isMany = !forOne && scope.startsWith('EACH_') && subjectCount > 1;
  return (
    <div className="budget-line">
      <b className="clip">
        {name} {paused && <Badge>paused</Badge>}
      </b>
      {standing ? (
        <>
          <span>
            {money(standing.spent)} <span className="muted">of {money(standing.limit)}</span>
          </span>
          <Meter label={name} used={standing.ofLimit} />
          <span className="muted small">
            {shortPercent(wholePercents(standing.ofLimit))} {PERIODS[period]}
            {isMany && `, ${standing.label}`}
            {Number(standing.uncountedUnknownBilling) > 0 &&
              `, without ${money(standing.uncountedUnknownBilling)} of unknown billing`}
          </span>
          <span className="muted small">
            {isMany
              ? `${count(overCount)} of ${count(subjectCount)} over`
              : standing.forecast !== null && (
                  <>
                    {money(standing.forecast)} <Estimate word="forecast" why={DEFINITIONS.forecast} />
                  </>
                )}
          </span>
        </>
      ) : (
        <span className="muted">
          {withheldCount > 0 ? 'Not shown, for privacy' : `Nothing spent ${PERIODS[period]}`}
        </span>
      )}
    </div>
  );
}
