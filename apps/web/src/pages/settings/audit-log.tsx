import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { moment } from '../../format';
import { useViewer } from '../../state';
import { Card, Loaded, Pager, Table, useBefore } from '../../ui';

const PAGE_SIZE = 50;
const LOG = graphql(`
  query AuditLog($first: Int!, $before: ID) { org { auditLog(first: $first, after: $before) { id at actor action details } } }
`);

/** Each value that was given, with its name. */
function inWords(value: unknown, name = ''): string[] {
  if (typeof value !== 'object' || value === null)
    return value === '(not logged)' ? [] : [`${name}: ${value}`];
  const isList = Array.isArray(value);
  if (isList && value.length > 0 && typeof value[0] !== 'object') return [`${name}: ${value.join(', ')}`];
  return Object.entries(value).flatMap(([key, item]) => inWords(item, key));
}

export function AuditLog(): ReactNode {
  const { timeZone } = useViewer().org;
  const query = useApi(LOG, { first: PAGE_SIZE, before: useBefore() });
  return (
    <Card
      title="Audit log"
      lead="Every change that an admin made, newest first. People's names and secrets are left out of the details."
    >
      <Loaded query={query} height={320}>
        {({ org: { auditLog } }) => (
          <>
            <Table
              label="Audit log"
              rows={auditLog}
              rowKey={({ id }) => id}
              empty="Nothing has been changed."
              columns={[
                {
                  name: 'When and who',
                  cell: ({ at, actor }) => (
                    <>
                      <span className="clip">{moment(at, timeZone)}</span>
                      <span className="note clip">{actor}</span>
                    </>
                  ),
                },
                {
                  name: 'Change',
                  cell: ({ action, details }) => (
                    <>
                      {action}
                      <span className="note">{inWords(JSON.parse(details)).join(' · ')}</span>
                    </>
                  ),
                },
              ]}
            />
            <Pager rows={auditLog} pageSize={PAGE_SIZE} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
