import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../api';
import { count, money, NO_FIGURE } from '../../format';
import { useParam, useViewer } from '../../state';
import { Badge, Card, Empty, Loaded, Meter, Notice, Table } from '../../ui';
import { type Budget, BUDGETS, describe, isOnEach } from './budget';
import { BudgetDetail } from './budget-detail';
import { BudgetForm } from './budget-form';
import { useConditionWords } from './conditions';
import { FaultBadge } from './faults';
import { Stops } from './stops';

export function BudgetList(): ReactNode {
  const { isOverseer } = useViewer();
  return (
    <>
      <Budgets />
      {isOverseer && <Stops />}
    </>
  );
}

function Budgets(): ReactNode {
  const { isAdmin } = useViewer();
  const [chosenId] = useParam('budget');
  const add = isAdmin && <BudgetForm />;
  return (
    <Loaded query={useApi(BUDGETS, {})} height={480}>
      {({ org: { budgets } }) => {
        // A link to one budget must never open another, with its Delete button.
        const chosen = chosenId ? budgets.find(({ id }) => id === chosenId) : budgets[0];
        return chosenId || chosen ? (
          <>
            {chosen ? (
              <BudgetDetail key={chosen.id} budget={chosen} />
            ) : (
              <Notice title="No such budget">It has been deleted, or it is not open to you.</Notice>
            )}
            <Card title="All budgets" actions={add}>
              <BudgetTable budgets={budgets} chosen={chosen} />
            </Card>
          </>
        ) : (
          <Card>
            <Empty title="No budgets yet" action={add}>
              {isAdmin
                ? 'A budget limits cash, quota or overhead, and alerts as it runs out. It can stop work too.'
                : 'An admin can set one.'}
            </Empty>
          </Card>
        );
      }}
    </Loaded>
  );
}

function BudgetTable({ budgets, chosen }: { budgets: Budget[]; chosen: Budget | undefined }): ReactNode {
  const inWords = useConditionWords(budgets);
  return (
    <Table
      label="Budgets"
      rows={budgets}
      rowKey={({ id }) => id}
      empty="There are no budgets."
      columns={[
        {
          name: 'Budget',
          cell: (budget) => (
            <>
              <Link
                href={`/budgets?budget=${budget.id}`}
                aria-current={budget === chosen}
                onClick={() => scrollTo(0, 0)}
              >
                {budget.name}
              </Link>{' '}
              {budget.paused && <Badge>paused</Badge>}
              {budget.onLimit !== 'ALERT' && !budget.paused && (
                <Badge>{budget.onLimit === 'STOP' ? 'stops work' : 'warns'}</Badge>
              )}
              <FaultBadge {...budget} />
              <span className="note">{describe(budget, inWords)}</span>
            </>
          ),
        },
        {
          name: 'Used',
          optional: true,
          cell: ({
            name,
            status: {
              standings: [top],
            },
          }) => top && <Meter label={name} used={top.ofLimit} />,
        },
        {
          name: 'Spent',
          means:
            'In the current period. For a budget on each team, cost centre or member: how many have reached their limit.',
          numeric: true,
          cell: spentOf,
        },
        { name: 'Limit', numeric: true, cell: ({ limit }) => money(limit) },
      ]}
    />
  );
}

function spentOf(budget: Budget): string {
  const { overCount, subjectCount, withheldCount, standings } = budget.status;
  if (isOnEach(budget) && subjectCount > 1) return `${count(overCount)} of ${count(subjectCount)} over`;
  return withheldCount > 0 ? NO_FIGURE : money(standings[0]?.spent ?? 0);
}
