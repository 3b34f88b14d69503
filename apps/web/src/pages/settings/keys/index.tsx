import type { ReactNode } from 'react';
import { useApi } from '../../../api';
import { moment, words } from '../../../format';
import { useSearchBox } from '../../../parts/search-box';
import { useViewer } from '../../../state';
import { Badge, Card, Loaded, Table } from '../../../ui';
import { KeyControls, NewKey } from './controls';
import { KEYS, ownerOf } from './key';

export function Keys(): ReactNode {
  const { timeZone } = useViewer().org;
  const [searchBox, matches] = useSearchBox('Find a key');
  return (
    <Card
      title="Keys"
      lead="For clients and scripts. Only a hash of each is stored."
      actions={
        <>
          {searchBox}
          <NewKey />
        </>
      }
    >
      <Loaded query={useApi(KEYS, {})} height={200}>
        {({ org, me }) => (
          <Table
            label="Keys"
            rows={org.keys
              .filter((key) => matches(key.name, key.hint, ownerOf(key)))
              .sort((a, b) => Number(a.revokedAt !== null) - Number(b.revokedAt !== null))}
            empty="No key has that name, owner or ending."
            rowKey={({ id }) => id}
            columns={[
              {
                name: 'Key',
                cell: ({ id, name, hint, oldHints, revokedAt, overlapEndsAt }) => (
                  <>
                    {name} {revokedAt && <Badge>revoked</Badge>}
                    {id === me.keyId && <Badge>you signed in with it</Badge>}
                    <span className="note">
                      Ends in {hint}
                      {overlapEndsAt &&
                        `. The old secret, ending in ${oldHints.join(' or ')}, works until ${moment(overlapEndsAt, timeZone)}${oldHints.length > 1 ? ' at the latest' : ''}`}
                    </span>
                  </>
                ),
              },
              {
                name: 'Role',
                cell: (key) => (
                  <>
                    {words(key.role)} {key.workload && <Badge>workload</Badge>}
                    <span className="note clip">{ownerOf(key)}</span>
                  </>
                ),
              },
              { name: 'Created', optional: true, cell: ({ createdAt }) => moment(createdAt, timeZone) },
              {
                name: '',
                cell: (key) => !key.revokedAt && <KeyControls {...key} isOwn={key.id === me.keyId} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
