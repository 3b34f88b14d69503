import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf } from '../../../api';
import { Card, FormButton, Table, TextField } from '../../../ui';
import { MergeButton } from './merge';

export const OUTSIDE = graphql(`
  query OutsideAddresses { org { emailDomains outsideAddresses { member { id label } likely { id label } } } }
`);
const SET_DOMAINS = graphql(`
  mutation SetEmailDomains($emailDomains: [String!]!) { updateOrg(input: { emailDomains: $emailDomains }) { id } }
`);

interface OutsideAddressesProps {
  addresses: ResultOf<typeof OUTSIDE>['org']['outsideAddresses'];
  /** Shown under the list. */
  children: ReactNode;
}

export function OutsideAddresses({ addresses, children }: OutsideAddressesProps): ReactNode {
  if (addresses.length === 0) return null;
  return (
    <Card
      title="Outside addresses"
      lead="Git may give a private or a no-reply address. One leaves this list when it is merged or on the roster."
    >
      <Table
        label="Outside addresses"
        rows={addresses}
        rowKey={({ member }) => member.id}
        pageSize={10}
        columns={[
          {
            name: 'Address',
            means:
              "Its likely person is the only one of the organisation's own who has used the same installation.",
            cell: ({ member, likely }) => (
              <>
                <span className="clip">{member.label}</span>
                {likely && <span className="note">Likely {likely.label}</span>}
              </>
            ),
          },
          { name: '', cell: ({ member, likely }) => <MergeButton {...member} likelyId={likely?.id} /> },
        ]}
      />
      {children}
    </Card>
  );
}

export function EmailDomains({ domains }: { domains: string[] }): ReactNode {
  return (
    <div className="row small">
      <span className="muted clip">Your own email domains: {domains.join(', ') || 'none yet'}</span>
      <FormButton
        label="Change the domains"
        kind="plain"
        submit="Save"
        onSubmit={(fields) => mutate(SET_DOMAINS, { emailDomains: fields.list('emailDomains') })}
      >
        <TextField
          name="emailDomains"
          label="Email domains"
          hint="With commas between. Each covers its subdomains. Empty is the commonest in the roster, or else among the members."
          defaultValue={domains.join(', ')}
        />
      </FormButton>
    </div>
  );
}
