import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type Schema, useApi } from '../../api';
import { type DayRange, money, percent } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { useViewer } from '../../state';
import { Badge, Card, Loaded } from '../../ui';

const UNATTRIBUTED = graphql(`
  query Unattributed($filter: SpendFilter!) {
    org { spend(filter: $filter) { unattributed { lacks cost ofCost remedy } } }
  }
`);

const LACKS: Record<Schema<'Lack'>, { title: string; href: string; link: string }> = {
  PERSON: { title: 'No person', href: '/settings/members?kind=anonymous', link: 'See the anonymous members' },
  TEAM: { title: 'No team', href: '/settings/members', link: 'Assign members to teams' },
  REPOSITORY: { title: 'No repository', href: '/connect', link: "Get the clients' settings" },
};

export function Unattributed({ range }: { range: DayRange }): ReactNode {
  const { isAdmin } = useViewer();
  const query = useApi(UNATTRIBUTED, { filter: range });
  const lacking = query.data?.org.spend.unattributed.filter(({ cost }) => cost === null || Number(cost) > 0);
  if (lacking?.length === 0) return null;
  return (
    <Card title="Unattributed spend" lead="It is counted in every total. One request can lack all three.">
      <Loaded query={query} height={200}>
        {() => (
          <>
            <ul className="entries">
              {lacking?.map(({ lacks, cost, ofCost, remedy }) => (
                <li key={lacks}>
                  <div className="entry-head">
                    <b>{LACKS[lacks].title}</b>
                    <span>
                      <b>{money(cost)}</b> {ofCost !== null && <Badge>{percent(ofCost)} of cost</Badge>}
                    </span>
                  </div>
                  <p className="muted">{remedy}</p>
                  {isAdmin && (
                    <p className="small">
                      <Link href={LACKS[lacks].href}>{LACKS[lacks].link}</Link>
                    </p>
                  )}
                </li>
              ))}
            </ul>
            <WithheldNote shown={lacking?.some(({ cost }) => cost === null)} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
