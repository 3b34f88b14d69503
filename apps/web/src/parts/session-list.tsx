import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type Schema, useApi } from '../api';
import { count, DEFINITIONS, longDay, moment, money, NO_FIGURE, percent, sessionLength } from '../format';
import { type SpendFilter, useFilter, useViewer } from '../state';
import { Button, Loaded, Table } from '../ui';

const SESSIONS = graphql(`
  query Sessions($filter: SpendFilter!, $order: SessionOrder!, $size: Int!, $after: String) {
    org { spend(filter: $filter) { sessions(orderBy: $order, first: $size, after: $after) {
      nextCursor
      rows {
        id firstDay subagents
        members { label }
        times { firstAt lastAt }
        spend { requests cost narration { cost ofCost } }
      }
    } } }
  }
`);

interface SessionListProps {
  filter: SpendFilter;
  order: Schema<'SessionOrder'>;
  size: number;
  showsMembers: boolean;
  paged?: boolean;
}

export function SessionList({ filter, order, size, showsMembers, paged }: SessionListProps): ReactNode {
  const { timeZone } = useViewer().org;
  const { linkTo } = useFilter();
  // A cursor holds for one list alone, so another filter or order starts from the top.
  const list = JSON.stringify([filter, order]);
  const [paging, setPaging] = useState({ list, cursors: [] as string[] });
  const cursors = paging.list === list ? paging.cursors : [];
  const query = useApi(SESSIONS, { filter, order, size, after: cursors.at(-1) });
  const turnTo = (next: string[]): void => void (query.loading || setPaging({ list, cursors: next }));

  return (
    <Loaded query={query} height={size * 39 + 27}>
      {({
        org: {
          spend: {
            sessions: { rows, nextCursor },
          },
        },
      }) => (
        <div>
          <Table
            label="Sessions"
            rows={rows}
            rowKey={({ id }) => id}
            empty="No request on these days names a session."
            columns={[
              {
                name: 'Started',
                cell: ({ id, times, firstDay }) => (
                  <Link href={linkTo(`/sessions/${id}`)}>
                    {times ? moment(times.firstAt, timeZone) : longDay(firstDay)}
                  </Link>
                ),
              },
              showsMembers && {
                name: 'Member',
                cell: ({ members }) => (
                  <span className="clip short">{members.map(({ label }) => label).join(', ')}</span>
                ),
              },
              {
                name: 'Length',
                means: DEFINITIONS.sessionLength,
                cell: ({ times }) => sessionLength(times),
                numeric: true,
                optional: true,
              },
              {
                name: 'Subagents',
                means: DEFINITIONS.namedSubagents,
                cell: ({ subagents }) => (subagents > 0 ? count(subagents) : NO_FIGURE),
                numeric: true,
                optional: true,
              },
              {
                name: 'Requests',
                means: DEFINITIONS.requests,
                cell: ({ spend }) => count(spend.requests),
                numeric: true,
                optional: true,
              },
              {
                name: 'Cost',
                means: DEFINITIONS.cost,
                cell: ({ spend }) => money(spend.cost),
                numeric: true,
              },
              {
                name: 'Narration',
                means: DEFINITIONS.narration,
                cell: ({ spend }) => money(spend.narration.cost),
                numeric: true,
                optional: order !== 'NARRATION_COST',
              },
              {
                name: 'Narration share',
                means: DEFINITIONS.narration,
                cell: ({ spend }) => percent(spend.narration.ofCost),
                numeric: true,
                optional: showsMembers && order !== 'NARRATION_SHARE',
              },
            ]}
          />
          {paged && (nextCursor || cursors.length > 0) && (
            <div className="table-foot">
              Page {cursors.length + 1}
              <Button aria-disabled={cursors.length === 0} onClick={() => turnTo(cursors.slice(0, -1))}>
                Previous
              </Button>
              <Button
                aria-disabled={!nextCursor}
                onClick={() => nextCursor && turnTo([...cursors, nextCursor])}
              >
                Next
              </Button>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}
