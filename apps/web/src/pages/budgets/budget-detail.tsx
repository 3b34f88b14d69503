import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, mutate, useApi } from '../../api';
import { addDays, count, dayRange, isDay, money } from '../../format';
import { useParam, useViewer } from '../../state';
import { ActionButton, Button, Card, ConfirmButton, Empty, Loaded, Meter, Table } from '../../ui';
import { type Budget, describe, isOnEach } from './budget';
import { BudgetForm } from './budget-form';
import { BurnDown, STANDING } from './burn-down';

const STATUS = graphql(
  `
  query BudgetStatus($id: ID!, $day: Date) {
    org { budget(id: $id) { status(day: $day, top: 20) {
      from to subjectCount withheldCount standings { memberId teamId ...Standing }
    } } }
  }
`,
  [STANDING],
);
const PAUSE = graphql(`
  mutation PauseBudget($id: ID!, $paused: Boolean!) { updateBudget(id: $id, input: { paused: $paused }) { id } }
`);
const DELETE = graphql(`
  mutation DeleteBudget($id: ID!) { deleteBudget(id: $id) }
`);

export function BudgetDetail({ budget }: { budget: Budget }): ReactNode {
  const { isAdmin, org } = useViewer();
  const [day, setDay] = useParam('day');
  const [subject, setSubject] = useParam('of');
  const query = useApi(STATUS, { id: budget.id, day: isDay(day) ? day : null });
  return (
    <Card title={budget.name} lead={describe(budget)} actions={isAdmin && <Controls budget={budget} />}>
      <Loaded query={query} height={380}>
        {({
          org: {
            budget: { status },
          },
        }) => {
          const { standings, subjectCount, withheldCount } = status;
          const idOf = ({ memberId, teamId }: (typeof standings)[number]): string => memberId ?? teamId ?? '';
          const shown = standings.find((standing) => idOf(standing) === subject) ?? standings[0];
          return (
            <>
              <div className="row">
                <Button
                  icon="left"
                  aria-label="The period before"
                  onClick={() => setDay(addDays(status.from, -1))}
                />
                <Button
                  icon="right"
                  aria-label="The period after"
                  disabled={status.to >= org.today}
                  onClick={() => setDay(addDays(status.to, 1))}
                />
                <b>{dayRange(status)}</b>
                {shown && isOnEach(budget) && <span className="muted clip">{shown.label}</span>}
              </div>
              {shown ? (
                <BurnDown standing={shown} />
              ) : (
                <Empty>
                  {withheldCount > 0
                    ? 'Its figures are about too few people to show.'
                    : 'Nobody spent anything in this period.'}
                </Empty>
              )}
              {standings.length > 1 && (
                <Table
                  label="Nearest to the limit"
                  rows={standings}
                  rowKey={idOf}
                  pageSize={5}
                  columns={[
                    {
                      name: `Nearest to the limit, of ${count(subjectCount)}`,
                      cell: (standing) => (
                        <button
                          className="link clip"
                          aria-pressed={standing === shown}
                          onClick={() => setSubject(idOf(standing))}
                        >
                          {standing.label}
                        </button>
                      ),
                    },
                    {
                      name: 'Used',
                      optional: true,
                      cell: ({ label, ofLimit }) => <Meter label={label} used={ofLimit} />,
                    },
                    { name: 'Spent', numeric: true, cell: ({ spent }) => money(spent) },
                    { name: 'Limit', numeric: true, cell: ({ limit }) => money(limit) },
                  ]}
                />
              )}
              {shown && withheldCount > 0 && (
                <p className="muted small">{count(withheldCount)} more are left out for privacy.</p>
              )}
            </>
          );
        }}
      </Loaded>
      <p className="muted small">
        {alertsOf(budget)} <Link href={`/budgets/alerts?budget=${budget.id}`}>See its alerts</Link>
      </p>
    </Card>
  );
}

function alertsOf({ paused, thresholdPercents, destinationIds }: Budget): string {
  if (paused) return 'It is paused, and raises no alert.';
  const thresholds = new Intl.ListFormat('en-GB').format(thresholdPercents.map((percent) => `${percent}%`));
  if (!thresholds) return 'It has no threshold.';
  return `It alerts at ${thresholds}${destinationIds.length > 0 ? ', in Slack' : ', but has no Slack destination'}.`;
}

function Controls({ budget }: { budget: Budget }): ReactNode {
  const { id, name, paused } = budget;
  return (
    <>
      <BudgetForm budget={budget} />
      <ActionButton label={paused ? 'Resume' : 'Pause'} act={() => mutate(PAUSE, { id, paused: !paused })} />
      <ConfirmButton label="Delete" title={`Delete ${name}`} onSubmit={() => mutate(DELETE, { id })}>
        <p>The rules that watch its forecast go with it. Its alerts stay in the history.</p>
      </ConfirmButton>
    </>
  );
}
