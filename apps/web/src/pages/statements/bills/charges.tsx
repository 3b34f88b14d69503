import type { ReactNode } from 'react';
import { changesTo, graphql, mutate, type ResultOf, useApi } from '../../../api';
import { money, monthName } from '../../../format';
import { useViewer } from '../../../state';
import { Card, ConfirmButton, FormButton, Loaded, MonthField, Table, TextField } from '../../../ui';
import { AddCharge } from './charge-form';

const CHARGES = graphql(`
  query Charges($month: String!) {
    org { charges(month: $month) { id name vendor amount month lastMonth member { label } team { name } costCenter { name } } }
  }
`);
const UPDATE = graphql(`
  mutation UpdateCharge($id: ID!, $input: UpdateChargeInput!) { updateCharge(id: $id, input: $input) { id } }
`);
const REMOVE = graphql(`
  mutation RemoveCharge($id: ID!) { removeCharge(id: $id) { id } }
`);

type Charge = ResultOf<typeof CHARGES>['org']['charges'][number];

function monthsOf({ month, lastMonth }: Charge): string {
  if (lastMonth === month) return 'once';
  return `monthly from ${monthName(month)}${lastMonth ? ` to ${monthName(lastMonth)}` : ''}`;
}

const payerOf = ({ member, team, costCenter }: Charge): string =>
  [member?.label, team?.name, costCenter?.name].filter(Boolean).join(', ') || 'The organisation';

export function Charges({ month }: { month: string }): ReactNode {
  const { isAdmin } = useViewer();
  return (
    <Card
      title="Other charges"
      lead="What no telemetry measures, such as another tool's invoice or a credit. They are always booked."
      actions={isAdmin && <AddCharge month={month} />}
    >
      <Loaded query={useApi(CHARGES, { month })}>
        {({ org }) => (
          <Table
            label="Other charges"
            rows={org.charges}
            rowKey={({ id }) => id}
            empty={`There is none in ${monthName(month)}.`}
            columns={[
              {
                name: 'Charge',
                cell: (charge) => (
                  <>
                    <span className="clip">{charge.name}</span>
                    <span className="note">
                      {charge.vendor}, {monthsOf(charge)}
                    </span>
                  </>
                ),
              },
              { name: 'For', optional: true, cell: payerOf },
              { name: 'Amount', numeric: true, cell: ({ amount }) => money(amount) },
              isAdmin && { name: '', cell: (charge) => <Controls {...charge} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Controls(charge: Charge): ReactNode {
  const { id, name, lastMonth } = charge;
  return (
    <div className="row">
      <FormButton
        label="Change"
        title={`Change ${name}`}
        kind="plain"
        submit="Save"
        onSubmit={(fields) =>
          mutate(UPDATE, {
            id,
            input: changesTo(charge, { name: fields.text('name'), lastMonth: fields.optional('lastMonth') }),
          })
        }
      >
        <TextField name="name" label="Name" defaultValue={name} required />
        <MonthField
          name="lastMonth"
          label="Last month"
          hint="For another amount, end this charge and add a new one."
          defaultValue={lastMonth ?? ''}
          // An end can be moved, and not taken away.
          required={lastMonth !== null}
        />
      </FormButton>
      <ConfirmButton label="Remove" title={`Remove ${name}`} onSubmit={() => mutate(REMOVE, { id })}>
        <p>
          This takes it out of all its months, and in a closed one that is an adjustment. To end it, give it a
          last month.
        </p>
      </ConfirmButton>
    </div>
  );
}
