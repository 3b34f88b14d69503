import { type ReactNode, useState } from 'react';
import { graphql, mutate } from '../../../api';
import { CostCenterPicker, MemberPicker, TeamPicker, VendorField } from '../../../parts/pickers';
import { useTyped } from '../../../state';
import {
  CheckField,
  type Fields,
  FormButton,
  MoneyField,
  MonthField,
  SelectField,
  TextField,
} from '../../../ui';

const ADD = graphql(`
  mutation AddCharge($input: AddChargeInput!) { addCharge(input: $input) { id } }
`);

const PAYERS = {
  '': 'The organisation',
  team: 'A team',
  costCenter: 'A cost centre',
  both: 'A team and a cost centre',
  member: 'A person',
};

export function AddCharge({ month }: { month: string }): ReactNode {
  const add = (fields: Fields): Promise<unknown> =>
    mutate(ADD, {
      input: {
        name: fields.text('name'),
        vendor: fields.text('vendor'),
        amount: fields.text('amount'),
        month: fields.text('month'),
        monthly: fields.checked('monthly'),
        lastMonth: fields.optional('lastMonth'),
        teamId: fields.optional('teamId'),
        costCenterId: fields.optional('costCenterId'),
        memberId: fields.optional('memberId'),
      },
    });
  return (
    <FormButton label="Add a charge" submit="Save" onSubmit={add}>
      <ChargeFields month={month} />
    </FormButton>
  );
}

function ChargeFields({ month }: { month: string }): ReactNode {
  const [{ payer }, bound] = useTyped({ payer: '' });
  const [isMonthly, setMonthly] = useState(false);
  return (
    <>
      <div className="field-row">
        <TextField name="name" label="Name" hint="Its label in statements." required />
        <VendorField required />
      </div>
      <div className="field-row">
        <MoneyField
          name="amount"
          label="Amount, in dollars"
          hint="A credit is negative."
          min={undefined}
          required
        />
        <MonthField name="month" label="Month" defaultValue={month} required />
      </div>
      <CheckField
        name="monthly"
        label="It comes again each month"
        onChange={({ target }) => setMonthly(target.checked)}
      />
      {isMonthly && <MonthField name="lastMonth" label="Last month" hint="Empty is no end." />}
      <SelectField label="It is for" choices={PAYERS} {...bound('payer')} />
      {['team', 'both'].includes(payer) && <TeamPicker name="teamId" label="Team" />}
      {['costCenter', 'both'].includes(payer) && <CostCenterPicker name="costCenterId" label="Cost centre" />}
      {payer === 'member' && <MemberPicker name="memberId" label="Person" />}
    </>
  );
}
