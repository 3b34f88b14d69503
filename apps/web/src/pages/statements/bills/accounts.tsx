import type { ReactNode } from 'react';
import { graphql, mutate, useApi } from '../../../api';
import { moment, monthName } from '../../../format';
import { useViewer } from '../../../state';
import {
  ActionButton,
  Badge,
  Card,
  ConfirmButton,
  Empty,
  FormButton,
  Loaded,
  MoneyField,
  Notice,
  SelectField,
} from '../../../ui';
import { type Account, ACCOUNTS, hasReports } from './account';
import { AddAccount, ChangeAccount } from './account-form';
import { LoadFiles } from './load-files';
import { COVERS } from './names';

const SET_TOTAL = graphql(`
  mutation SetInvoiceTotal($input: SetInvoiceTotalInput!) { setInvoiceTotal(input: $input) { month } }
`);
const PULL = graphql(`
  mutation PullVendorAccount($id: ID!) { pullVendorAccount(id: $id) { id } }
`);
const DELETE = graphql(`
  mutation DeleteVendorAccount($id: ID!) { deleteVendorAccount(id: $id) { id } }
`);

const isPulling = ({ pull }: Account): boolean => pull?.nextAt === null;

export function Accounts({ month }: { month: string }): ReactNode {
  const { isAdmin } = useViewer();
  const query = useApi(ACCOUNTS, {}, { changesSoon: ({ org }) => org.vendorAccounts.some(isPulling) });
  return (
    <Card
      title="Accounts"
      lead="One for each bill that you get. Anthropic's reports are pulled or loaded, and any invoice can be typed in as a total."
      actions={isAdmin && <AddAccount />}
    >
      <Loaded query={query}>
        {({ org: { vendorAccounts } }) =>
          vendorAccounts.length === 0 ? (
            <Empty>There is no account yet. Each bill belongs to one.</Empty>
          ) : (
            <ul className="entries">
              {vendorAccounts.map((account) => (
                <li key={account.id}>
                  <div className="entry-head">
                    <div className="row">
                      <strong className="clip">{account.name}</strong>
                      <Badge>{account.vendor}</Badge>
                      {account.isDefault && <Badge>default</Badge>}
                    </div>
                    {isAdmin && <Controls account={account} month={month} />}
                  </div>
                  {hasReports(account.vendor) && <Reports {...account} />}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function Reports(account: Account): ReactNode {
  const { timeZone } = useViewer().org;
  const { products, workspaces, pull } = account;
  return (
    <>
      <p className="muted small">
        Counts {products.join(', ') || 'every product'} in {workspaces.join(', ') || 'every workspace'}.{' '}
        {pull &&
          (pull.lastSuccessAt ? `Last pulled ${moment(pull.lastSuccessAt, timeZone)}. ` : 'Not pulled yet. ')}
        {pull && (pull.nextAt ? `Next pull ${moment(pull.nextAt, timeZone)}.` : 'A pull is under way.')}
      </p>
      {pull?.error && (
        <Notice tone="warn" title="The last pull failed">
          {pull.error}
        </Notice>
      )}
    </>
  );
}

function Controls({ account, month }: { account: Account; month: string }): ReactNode {
  const { id, name, vendor, pull } = account;
  return (
    <div className="row">
      {pull && <ActionButton label="Pull now" act={() => mutate(PULL, { id })} />}
      {hasReports(vendor) && <LoadFiles account={account} />}
      <FormButton
        label="Type a total"
        title={`The invoice of ${name} for ${monthName(month)}`}
        kind="plain"
        submit="Save"
        onSubmit={(fields) =>
          mutate(SET_TOTAL, {
            input: {
              accountId: id,
              month,
              amount: fields.text('amount'),
              includesSeats: fields.text('covers') === 'BOTH',
              seatsOnly: fields.text('covers') === 'SEATS',
            },
          })
        }
      >
        <MoneyField name="amount" label="Total before tax, in dollars" required />
        <SelectField
          name="covers"
          label="It is for"
          hint="A total for seats stands beside a total or a report for tokens. A total for tokens is booked in a report's place."
          choices={COVERS}
        />
      </FormButton>
      <ChangeAccount account={account} />
      <ConfirmButton label="Delete" title={`Delete ${name}`} onSubmit={() => mutate(DELETE, { id })}>
        <p>Its bills of every month go with it. Where a closed month booked them, that is an adjustment.</p>
      </ConfirmButton>
    </div>
  );
}
