import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, useApi } from '../../api';
import { lastStir } from '../../api/answers';
import { useWatched } from '../../api/watched';
import { count } from '../../format';
import { useParam, useViewer } from '../../state';
import { Badge, Card, Figure, Figures, Loaded, Table } from '../../ui';
import type { Budget } from './budget';

const GUARD = graphql(`
  query BudgetGuard($id: ID!) {
    org { budget(id: $id) { guard {
      asking { count members { id label } }
      notAsking { count members { id label } }
      stopped { count members { id label } }
      spentPastStop { count members { id label } }
    } } }
  }
`);

type Groups = NonNullable<ResultOf<typeof GUARD>['org']['budget']['guard']>;

const VERDICT_LAG_MS = 8000;

/** Verdicts follow an edit or a grant by a few seconds, and that moves no revision. */
function useMayLag(): boolean {
  const stirredAt = useWatched(lastStir);
  const [settledFor, setSettledFor] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSettledFor(stirredAt), VERDICT_LAG_MS);
    return () => clearTimeout(timer);
  }, [stirredAt]);
  return settledFor !== stirredAt;
}

/** How far a budget that warns or stops is obeyed. */
export function Guard({ budget }: { budget: Budget }): ReactNode {
  const { isAdmin } = useViewer();
  const stops = budget.onLimit === 'STOP';
  const mayLag = useMayLag();
  const query = useApi(GUARD, { id: budget.id }, { changesSoon: () => mayLag });
  return (
    <Card
      title={stops ? 'Whom it can stop' : 'Whom it can warn'}
      lead="As it stands now. A budget reaches only the clients that have the hooks, and ask."
      actions={isAdmin && <Link href="/connect?hooks=on">Add the hooks</Link>}
    >
      <Loaded query={query}>
        {({
          org: {
            budget: { guard },
          },
        }) =>
          guard && (
            <>
              <Figures>
                <Figure
                  name="Asking"
                  means="Members whose spend it counted in the last week, and whose clients have asked whether to go on."
                  value={count(guard.asking.count)}
                />
                <Figure
                  name="Not asking"
                  means="The rest of those whose spend it counted. It can't warn or stop them."
                  value={count(guard.notAsking.count)}
                />
                {stops && (
                  <>
                    <Figure
                      name="Stopped"
                      means="Members whose clients are told to stop, if they ask."
                      value={count(guard.stopped.count)}
                    />
                    <Figure
                      name="Spent past a stop"
                      means="Those of them who made a request over a minute after their stop."
                      value={count(guard.spentPastStop.count)}
                    />
                  </>
                )}
              </Figures>
              <Members budget={budget} guard={guard} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

/** Those who need attention come first. Aggregate-only privacy names nobody. */
function Members({ budget, guard }: { budget: Budget; guard: Groups }): ReactNode {
  const [, setSubject] = useParam('of');
  const { spentPastStop, stopped, notAsking, asking } = guard;
  const named = [spentPastStop, stopped, notAsking, asking].flatMap(({ members }) => members);
  const rows = [...new Map(named.map((member) => [member.id, member])).values()];
  const isIn = ({ members }: Groups['asking'], id: string): boolean =>
    members.some((member) => member.id === id);
  const show = (id: string): void => {
    setSubject(id);
    scrollTo(0, 0);
  };
  if (rows.length === 0) return null;
  return (
    <Table
      label="Members and their hooks"
      rows={rows}
      rowKey={({ id }) => id}
      pageSize={5}
      columns={[
        {
          name: 'Member',
          cell: ({ id, label }) =>
            budget.scope === 'EACH_MEMBER' ? (
              <button className="link clip" onClick={() => show(id)}>
                {label}
              </button>
            ) : (
              label
            ),
        },
        {
          name: 'State',
          cell: ({ id }) => (
            <>
              {isIn(stopped, id) && (
                <Badge tone="bad">{isIn(spentPastStop, id) ? 'spent past a stop' : 'stopped'}</Badge>
              )}{' '}
              {isIn(asking, id) && <Badge tone="good">asking</Badge>}
              {isIn(notAsking, id) && <Badge tone="warn">not asking</Badge>}
            </>
          ),
        },
      ]}
    />
  );
}
