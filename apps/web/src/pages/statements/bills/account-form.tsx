import type { ReactNode } from 'react';
import { changesTo, graphql, mutate, useApi } from '../../../api';
import { VendorField } from '../../../parts/pickers';
import { useTyped } from '../../../state';
import { CheckField, type Fields, FormButton, Loaded, TextField } from '../../../ui';
import { type Account, hasReports } from './account';

const SEEN = graphql(`
  query BillPartsSeen { org { vendorAccounts { id seen { workspaces products } } } }
`);
const CREATE = graphql(`
  mutation CreateVendorAccount($input: CreateVendorAccountInput!) { createVendorAccount(input: $input) { id } }
`);
const UPDATE = graphql(`
  mutation UpdateVendorAccount($id: ID!, $input: UpdateVendorAccountInput!) { updateVendorAccount(id: $id, input: $input) { id } }
`);

const keyIn = (fields: Fields): string | undefined => fields.optional('apiKey') ?? undefined;

export function AddAccount(): ReactNode {
  return (
    <FormButton
      label="Add an account"
      submit="Save"
      onSubmit={(fields) =>
        mutate(CREATE, {
          input: { name: fields.text('name'), vendor: fields.text('vendor'), apiKey: keyIn(fields) },
        })
      }
    >
      <NewAccountFields />
    </FormButton>
  );
}

function NewAccountFields(): ReactNode {
  const [{ vendor }, bound] = useTyped({ vendor: '' });
  return (
    <>
      <TextField name="name" label="Name" required />
      <VendorField
        hint="Who sends the bill, such as Anthropic or OpenAI. Bedrock's is AWS."
        required
        {...bound('vendor')}
      />
      {hasReports(vendor) && <KeyField label="API key" />}
    </>
  );
}

export function ChangeAccount({ account }: { account: Account }): ReactNode {
  const { id, name, vendor, pull } = account;
  const save = (fields: Fields): Promise<unknown> => {
    const counted = hasReports(vendor) && {
      workspaces: fields.all('workspaces'),
      products: fields.all('products'),
    };
    const changes = changesTo(account, { name: fields.text('name'), ...counted });
    return mutate(UPDATE, {
      id,
      input: { ...changes, apiKey: keyIn(fields), removeKey: fields.checked('removeKey') || undefined },
    });
  };
  return (
    <FormButton label="Change" title={`Change ${name}`} kind="plain" submit="Save" onSubmit={save}>
      <TextField name="name" label="Name" defaultValue={name} required />
      {hasReports(vendor) && (
        <>
          <Counted {...account} />
          <KeyField label={pull ? 'New API key' : 'API key'} />
          {pull && <CheckField name="removeKey" label="Forget the key, and pull no more" />}
        </>
      )}
    </FormButton>
  );
}

function KeyField({ label }: { label: string }): ReactNode {
  return (
    <TextField
      name="apiKey"
      type="password"
      autoComplete="new-password"
      label={label}
      hint="Optional. With an Admin key, or an Enterprise key with read:analytics, bills arrive by themselves. It is stored encrypted, and never shown."
    />
  );
}

function Counted(account: Account): ReactNode {
  return (
    <Loaded query={useApi(SEEN, {})}>
      {({ org }) =>
        (['products', 'workspaces'] as const).map((part) => {
          const seen = org.vendorAccounts.find(({ id }) => id === account.id)?.seen[part] ?? [];
          const names = [...new Set([...account[part], ...seen])];
          return (
            <fieldset key={part}>
              <legend>The {part} that count</legend>
              {names.map((name) => (
                <CheckField
                  key={name}
                  name={part}
                  value={name}
                  label={name}
                  defaultChecked={account[part].includes(name)}
                />
              ))}
              <p className="muted small">
                With none ticked, all count. Those that a report names are listed here.
              </p>
            </fieldset>
          );
        })
      }
    </Loaded>
  );
}
