import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { type DayRange, plural, refusedNoun, words } from '../../format';
import { Card, Loaded, Table } from '../../ui';

const REFUSALS = graphql(`
  query Refusals($from: Date!, $to: Date!) { org { refusedExports(from: $from, to: $to) { keyName cause count lastMessage } } }
`);

export function Refusals({ range }: { range: DayRange }): ReactNode {
  const query = useApi(REFUSALS, range);
  if (query.data?.org.refusedExports.length === 0) return null;
  return (
    <Card title="Refused exports" lead="A client drops what is refused, and tells no one.">
      <Loaded query={query}>
        {({ org }) => (
          <Table
            label="Refused exports"
            rows={org.refusedExports}
            columns={[
              {
                name: 'Cause',
                cell: ({ cause, lastMessage }) => (
                  <>
                    {words(cause)}
                    <span className="note">{lastMessage}</span>
                  </>
                ),
              },
              { name: 'Key', cell: ({ keyName }) => keyName },
              {
                name: 'Refused',
                numeric: true,
                cell: ({ cause, count }) => plural(count, refusedNoun(cause)),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
