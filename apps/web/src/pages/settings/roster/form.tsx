import type { ReactNode } from 'react';
import { Failure, type Schema } from '../../../api';
import { PLAN_NAMES } from '../../../format';
import { VendorField } from '../../../parts/pickers';
import { useViewer } from '../../../state';
import { DialogButton, type Fields, MoneyField, SelectField, TextField } from '../../../ui';
import { PreviewedEdit } from './previewed-edit';

/** As in the CSV, an empty field changes nothing and this word takes a fact away. */
const NONE = 'none';
const FACTS = {
  team: 'TEAM',
  costCenter: 'COST_CENTER',
  plan: 'PLAN',
  monthlyFee: 'MONTHLY_FEE',
  billingOverride: 'BILLING_OVERRIDE',
} as const;
const UNCHANGED = 'Unchanged';

function factsFrom(fields: Fields): Schema<'RosterRowInput'> {
  const isCleared = ([name]: [string, string]): boolean => fields.text(name).toLowerCase() === NONE;
  const facts = Object.entries(FACTS);
  return {
    ...Object.fromEntries(
      facts.filter((fact) => !isCleared(fact)).map(([name]) => [name, fields.optional(name)]),
    ),
    clear: facts.filter(isCleared).map(([, fact]) => fact),
    seatVendor: fields.optional('seatVendor'),
    from: fields.optional('from'),
    to: fields.optional('to'),
  };
}

interface RosterFormProps {
  member?: { id: string; label: string } | undefined;
}

/** A button that adds one row to the roster: about a member, or about someone by email. */
export function RosterForm({ member }: RosterFormProps): ReactNode {
  return (
    <DialogButton
      label={member ? 'Change' : 'Add a person'}
      title={member && `Change ${member.label}`}
      kind={member ? 'plain' : 'primary'}
    >
      {(close) => <RowForm member={member} close={close} />}
    </DialogButton>
  );
}

function RowForm({ member, close }: RosterFormProps & { close(): void }): ReactNode {
  const rowsFrom = (fields: Fields): Schema<'RosterRowInput'>[] => {
    if (!member && !Object.keys(FACTS).some(fields.optional))
      throw new Failure(
        'BAD_USER_INPUT',
        'Give a team, a cost centre or a plan: they are what the roster holds.',
        'team',
      );
    return [
      { ...factsFrom(fields), ...(member ? { memberId: member.id } : { email: fields.text('email') }) },
    ];
  };
  return (
    <PreviewedEdit rowsFrom={rowsFrom} onSaved={close} onCancel={close}>
      <RowFields member={member} />
    </PreviewedEdit>
  );
}

function RowFields({ member }: RosterFormProps): ReactNode {
  const { today } = useViewer().org;
  return (
    <>
      {!member && <TextField name="email" type="email" label="Email" required />}
      <div className="field-row">
        <TextField
          name="from"
          type="date"
          label="First day"
          hint="Empty is from the beginning."
          defaultValue={member && today}
        />
        <TextField
          name="to"
          type="date"
          label="Last day"
          hint="What stood before resumes after it. With nothing else, it ends everything."
        />
      </div>
      <div className="field-row">
        <TextField name="team" label="Team" placeholder={UNCHANGED} hint={`"${NONE}" takes it away.`} />
        <TextField name="costCenter" label="Cost centre" placeholder={UNCHANGED} />
      </div>
      <VendorField
        name="seatVendor"
        label="Seat's vendor"
        placeholder="Anthropic"
        hint="Another vendor's seat has a fee and no plan. The plan None ends it."
      />
      <div className="field-row">
        <SelectField name="plan" label="Plan" choices={{ '': UNCHANGED, ...PLAN_NAMES, [NONE]: 'None' }} />
        <MoneyField
          name="monthlyFee"
          label="Fee a month"
          hint="Without one, the same plan keeps its fee, and another costs its list price."
        />
      </div>
      <SelectField
        name="billingOverride"
        label="Billing override"
        hint="It wins over all that the telemetry says."
        choices={{ '': UNCHANGED, TOKEN: 'By the token', SUBSCRIPTION: 'Subscription', [NONE]: 'None' }}
      />
    </>
  );
}
