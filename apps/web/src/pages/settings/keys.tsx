import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { moment, words } from '../../format';
import { BillingField } from '../../parts/billing-field';
import { useViewer } from '../../state';
import { Badge, Card, ConfirmButton, type Fields, FormButton, Loaded, Table, TextField } from '../../ui';
import { RoleFields } from './role-fields';
import { SecretButton } from './secret-button';

const KEYS = graphql(`
  query Keys { org { keys { id name role hint memberId defaultBillingMode createdAt overlapEndsAt revokedAt } } }
`);
const CREATE = graphql(`
  mutation CreateKey($input: CreateKeyInput!) { createKey(input: $input) { secret } }
`);
const UPDATE = graphql(`
  mutation UpdateKey($id: ID!, $input: UpdateKeyInput!) { updateKey(id: $id, input: $input) { id } }
`);
const ROTATE = graphql(`
  mutation RotateKey($id: ID!, $hours: Int!) { rotateKey(id: $id, overlapHours: $hours) { secret } }
`);
const REVOKE = graphql(`
  mutation RevokeKey($id: ID!) { revokeKey(id: $id) { id } }
`);

type Key = ResultOf<typeof KEYS>['org']['keys'][number];

const BILLING = {
  label: 'Those who send with it pay',
  hint: 'Where neither the telemetry nor the roster says.',
};

const editable = (fields: Fields) => ({
  name: fields.text('name'),
  defaultBillingMode: fields.optional('mode') as Schema<'BillingMode'> | null,
});

export function Keys(): ReactNode {
  const { timeZone } = useViewer().org;
  return (
    <Card title="Keys" lead="For clients and scripts. Only a hash of each is stored." actions={<NewKey />}>
      <Loaded query={useApi(KEYS, {})} height={200}>
        {({ org }) => (
          <Table
            label="Keys"
            rows={org.keys.toSorted((a, b) => Number(a.revokedAt !== null) - Number(b.revokedAt !== null))}
            rowKey={({ id }) => id}
            columns={[
              {
                name: 'Key',
                cell: ({ name, hint, revokedAt, overlapEndsAt }) => (
                  <>
                    {name} {revokedAt && <Badge>revoked</Badge>}
                    <span className="note">
                      Ends in {hint}
                      {overlapEndsAt &&
                        !revokedAt &&
                        `. The old secret works until ${moment(overlapEndsAt, timeZone)}`}
                    </span>
                  </>
                ),
              },
              {
                name: 'Role',
                cell: ({ role, memberId }) =>
                  `${words(role)}${role === 'INGEST' && memberId ? ', personal' : ''}`,
              },
              { name: 'Created', optional: true, cell: ({ createdAt }) => moment(createdAt, timeZone) },
              { name: '', cell: (key) => !key.revokedAt && <Controls {...key} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function NewKey(): ReactNode {
  const make = async (fields: Fields): Promise<string> => {
    const input = {
      ...editable(fields),
      role: fields.text('role') as Schema<'Role'>,
      memberEmail: fields.optional('email'),
      teamId: fields.optional('teamId'),
    };
    return (await mutate(CREATE, { input })).createKey.secret;
  };
  return (
    <SecretButton label="New key" kind="primary" submit="Create" noun="key" make={make}>
      <TextField name="name" label="Name" required />
      <RoleFields roles={['INGEST', 'MEMBER', 'TEAM_LEAD', 'VIEWER', 'ADMIN']}>
        {(role) => (
          <>
            {role === 'MEMBER' && <TextField name="email" type="email" label="The member's email" required />}
            {role === 'INGEST' && (
              <>
                <TextField
                  name="email"
                  type="email"
                  label="Owner's email"
                  hint="It makes the key personal: all that it sends is theirs."
                />
                <BillingField {...BILLING} />
              </>
            )}
          </>
        )}
      </RoleFields>
    </SecretButton>
  );
}

function Controls({ id, name, role, defaultBillingMode }: Key): ReactNode {
  const rotate = async (fields: Fields): Promise<string> =>
    (await mutate(ROTATE, { id, hours: Number(fields.text('hours')) })).rotateKey.secret;
  return (
    <div className="row">
      <FormButton
        label="Edit"
        title={`Edit ${name}`}
        kind="plain"
        submit="Save"
        onSubmit={(fields) => mutate(UPDATE, { id, input: editable(fields) })}
      >
        <TextField name="name" label="Name" required defaultValue={name} />
        {role === 'INGEST' && <BillingField {...BILLING} defaultValue={defaultBillingMode} />}
      </FormButton>
      <SecretButton
        label="Rotate"
        title={`Rotate ${name}`}
        kind="plain"
        submit="Rotate"
        noun="key"
        make={rotate}
      >
        <TextField
          name="hours"
          type="number"
          min={0}
          label="Hours for which the old secret still works"
          hint="A client keeps the old one until it restarts."
          required
          defaultValue={168}
        />
      </SecretButton>
      <ConfirmButton label="Revoke" title={`Revoke ${name}`} onSubmit={() => mutate(REVOKE, { id })}>
        <p>It stops working within five seconds, for good. What was sent with it stays.</p>
      </ConfirmButton>
    </div>
  );
}
