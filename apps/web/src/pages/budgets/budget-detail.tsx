import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, useApi } from '../../api';
import { addDays, count, dayRange, isDay, money } from '../../format';
import { useParam, useViewer } from '../../state';
import { Button, Card, Empty, Loaded, Meter, Table } from '../../ui';
import { alertsOf, type Budget, describe, isOnEach } from './budget';
import { BudgetControls } from './budget-controls';
import { BurnDown, STANDING } from './burn-down';
import { useConditionWords } from './conditions';
import { FaultNotices } from './faults';
import { GrantExtra } from './grant-extra';
import { Guard } from './guard';
import { EACH, idOf } from './subjects';

const STATUS = graphql(
  `
  query BudgetStatus($id: ID!, $day: Date, $memberId: ID, $teamId: ID, $costCenterId: ID, $isNarrowed: Boolean!) {
    org { budget(id: $id) {
      status(day: $day, top: 20) { from to subjectCount withheldCount standings { memberId teamId costCenterId ...Standing } }
      chosen: status(day: $day, memberId: $memberId, teamId: $teamId, costCenterId: $costCenterId) @include(if: $isNarrowed) {
        standings { memberId teamId costCenterId ...Standing }
      }
    } }
  }
`,
  [STANDING],
);

export function BudgetDetail({ budget }: { budget: Budget }): ReactNode {
  const { isAdmin, isOverseer, org } = useViewer();
  const inWords = useConditionWords([budget]);
  const [day, setDay] = useParam('day');
  const [subject, setSubject] = useParam('of');
  // Asked for by id, since an alert can be about someone who is not among the nearest to the limit.
  const each = EACH[budget.scope];
  const isNarrowed = subject !== '' && each !== undefined;
  const only = isNarrowed && { [each.field]: subject };
  const query = useApi(STATUS, { id: budget.id, day: isDay(day) ? day : null, isNarrowed, ...only });
  const nearest = query.data?.org.budget.status.standings[0];
  const grantee = subject || (nearest && nearest.ofLimit >= 1 ? idOf(nearest) : '');
  return (
    <>
      <Card
        title={budget.name}
        lead={describe(budget, inWords)}
        actions={
          isAdmin && (
            <>
              <GrantExtra budget={budget} subjectId={grantee} />
              <BudgetControls budget={budget} />
            </>
          )
        }
      >
        <FaultNotices {...budget} />
        <Loaded query={query} height={380}>
          {({
            org: {
              budget: { status, chosen },
            },
          }) => {
            const { standings, subjectCount, withheldCount } = status;
            const shown = (chosen ?? status).standings[0];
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
                    {chosen
                      ? 'Their figures are not open to you, or they have no limit.'
                      : withheldCount > 0
                        ? 'Its figures are about too few people to show.'
                        : 'Nobody spent anything in this period.'}
                  </Empty>
                )}
                {standings.some((standing) => !shown || idOf(standing) !== idOf(shown)) && (
                  <Table
                    label="Nearest to the limit"
                    rows={standings}
                    rowKey={(standing) => idOf(standing)}
                    pageSize={5}
                    columns={[
                      {
                        name: `Nearest to the limit, of ${count(subjectCount)}`,
                        cell: (standing) => (
                          <button
                            className="link clip"
                            aria-pressed={shown && idOf(standing) === idOf(shown)}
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
      {isOverseer && budget.onLimit !== 'ALERT' && <Guard budget={budget} />}
    </>
  );
}
