import type { ReactNode } from 'react';
import { changesTo, graphql, mutate, type Schema } from '../../../api';
import { BillingField } from '../../../parts/billing-field';
import { ConfirmButton, CountField, type Fields, FormButton, Notice, TextField } from '../../../ui';
import { RoleFields } from '../role-fields';
import { SecretButton } from '../secret-button';
import { type Key, ownerOf } from './key';

const CREATE = graphql(`
  mutation CreateKey($input: CreateKeyInput!) { createKey(input: $input) { secret } }
`);
const UPDATE = graphql(`
  mutation UpdateKey($id: ID!, $input: UpdateKeyInput!) { updateKey(id: $id, input: $input) { id } }
`);
const ROTATE = graphql(`
  mutation RotateKey($id: ID!, $overlapHours: Int!) { rotateKey(id: $id, overlapHours: $overlapHours) { secret } }
`);
const END_OVERLAP = graphql(`
  mutation EndKeyOverlap($id: ID!) { endKeyOverlap(id: $id) { id } }
`);
const REVOKE = graphql(`
  mutation RevokeKey($id: ID!) { revokeKey(id: $id) { id } }
`);

const BILLING = {
  label: 'Those who send with it pay',
  hint: 'Where neither the telemetry nor the roster says.',
};

const editable = (fields: Fields) => ({
  name: fields.text('name'),
  defaultBillingMode: fields.optional('mode') as Schema<'BillingMode'> | null,
});

export function NewKey(): ReactNode {
  const make = async (fields: Fields): Promise<string> => {
    const input = {
      ...editable(fields),
      role: fields.text('role') as Schema<'Role'>,
      memberEmail: fields.optional('memberEmail'),
      workload: fields.optional('workload'),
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
            {role === 'MEMBER' && (
              <TextField name="memberEmail" type="email" label="The member's email" required />
            )}
            {role === 'INGEST' && (
              <>
                <TextField
                  name="memberEmail"
                  type="email"
                  label="Owner's email"
                  hint="It makes the key personal: all that it sends is theirs."
                />
                <TextField
                  name="workload"
                  label="Or a workload's name"
                  hint="Such as CI. All that it sends belongs to one member of that name, which is not a person."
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

export function KeyControls({ isOwn, ...key }: Key & { isOwn: boolean }): ReactNode {
  const { id, name, role, hint, oldHints, defaultBillingMode } = key;
  const title = [name, ownerOf(key)].filter(Boolean).join(' of ');
  const rotate = async (fields: Fields): Promise<string> =>
    (await mutate(ROTATE, { id, overlapHours: Number(fields.text('overlapHours')) })).rotateKey.secret;
  return (
    <div className="row">
      <FormButton
        label="Edit"
        title={`Edit ${title}`}
        kind="plain"
        submit="Save"
        onSubmit={(fields) => mutate(UPDATE, { id, input: changesTo(key, editable(fields)) })}
      >
        <TextField name="name" label="Name" required defaultValue={name} />
        {role === 'INGEST' && <BillingField {...BILLING} defaultValue={defaultBillingMode} />}
      </FormButton>
      <SecretButton
        label="Rotate"
        title={`Rotate ${title}`}
        kind="plain"
        submit="Rotate"
        noun="key"
        make={rotate}
      >
        {oldHints.length > 0 && (
          <Notice tone="warn" title="An earlier rotation is still under way">
            The secret ending in {oldHints.join(' or ')} ends with this overlap too, if that is sooner.
            Clients that have not restarted still use it.
          </Notice>
        )}
        <CountField
          name="overlapHours"
          label="Hours for which the old secret still works"
          hint={`A client keeps the old one until it restarts.${isOwn ? ' This browser stays signed in.' : ''}`}
          required
          defaultValue={168}
        />
      </SecretButton>
      {oldHints.length > 0 && (
        <ConfirmButton
          label="End the old secret"
          title={`End the old secret of ${title}`}
          onSubmit={() => mutate(END_OVERLAP, { id })}
        >
          <p>
            A client that still has the one ending in {oldHints.join(' or ')} is refused within five seconds.
            The new one, ending in {hint}, goes on working.
          </p>
        </ConfirmButton>
      )}
      <ConfirmButton label="Revoke" title={`Revoke ${title}`} onSubmit={() => mutate(REVOKE, { id })}>
        {oldHints.length > 0 && (
          <Notice tone="warn" title="This ends the new secret as well as the old one">
            Every client that uses this key is refused. To finish a rotation, choose "End the old secret".
          </Notice>
        )}
        <p>
          It stops working within five seconds, for good. What was sent with it stays.
          {isOwn && ' You signed in with it, so you are signed out.'}
        </p>
      </ConfirmButton>
    </div>
  );
}
