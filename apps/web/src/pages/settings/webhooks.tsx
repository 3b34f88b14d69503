import type { ReactNode } from 'react';
import { graphql, mutate } from '../../api';
import { CountField, type Fields, FormButton, TextField } from '../../ui';
import { SecretButton } from './secret-button';

const CREATE = graphql(`
  mutation CreateWebhook($input: CreateWebhookDestinationInput!) { createWebhookDestination(input: $input) { secret } }
`);
const UPDATE = graphql(`
  mutation UpdateWebhook($id: ID!, $input: UpdateWebhookDestinationInput!) { updateWebhookDestination(id: $id, input: $input) { id } }
`);
const ROTATE = graphql(`
  mutation RotateWebhookSecret($id: ID!, $overlapHours: Int!) { rotateWebhookSecret(id: $id, overlapHours: $overlapHours) { secret } }
`);

export function NewWebhook(): ReactNode {
  const make = async (fields: Fields): Promise<string> => {
    const input = { name: fields.text('name'), url: fields.text('url') };
    return (await mutate(CREATE, { input })).createWebhookDestination.secret;
  };
  return (
    <SecretButton label="New signed webhook" submit="Create" noun="signing secret" make={make}>
      <WebhookFields />
    </SecretButton>
  );
}

export function EditWebhook({ id, name }: { id: string; name: string }): ReactNode {
  const update = (fields: Fields): Promise<unknown> =>
    mutate(UPDATE, { id, input: { name: fields.text('name'), url: fields.optional('url') } });
  const rotate = async (fields: Fields): Promise<string> =>
    (await mutate(ROTATE, { id, overlapHours: Number(fields.text('overlapHours')) })).rotateWebhookSecret
      .secret;
  return (
    <>
      <FormButton label="Edit" title={`Edit ${name}`} kind="plain" submit="Save" onSubmit={update}>
        <WebhookFields name={name} />
      </FormButton>
      <SecretButton
        label="Rotate"
        title={`Rotate the secret of ${name}`}
        kind="plain"
        submit="Rotate"
        noun="signing secret"
        make={rotate}
      >
        <CountField
          name="overlapHours"
          label="Hours for which the old secret signs too"
          hint="Give the receiver the new one in that time."
          required
          defaultValue={24}
        />
      </SecretButton>
    </>
  );
}

function WebhookFields({ name }: { name?: string }): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" required defaultValue={name} />
      <TextField
        name="url"
        label="Address"
        hint="Alerts are posted here as JSON. Its host must be in the operator's OUTBOUND_HOSTS."
        type="password"
        required={!name}
        placeholder={name && 'Unchanged'}
      />
    </>
  );
}
