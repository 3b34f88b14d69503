import type { ReactNode } from 'react';
import { graphql, mutate } from '../../api';
import { useParam } from '../../state';
import { type Fields, FormButton, MoneyField } from '../../ui';
import type { Budget } from './budget';
import { EACH } from './subjects';

const GRANT = graphql(`
  mutation GrantExtra($input: GrantExtraInput!) { grantExtra(input: $input) { id } }
`);

/** `subjectId` is who is picked at first, in a budget on each. */
export function GrantExtra({ budget, subjectId }: { budget: Budget; subjectId: string }): ReactNode {
  const [subject, setSubject] = useParam('of');
  const each = EACH[budget.scope];
  const grant = async (fields: Fields): Promise<void> => {
    const whose = each && { [each.field]: fields.text(each.field) };
    await mutate(GRANT, { input: { budgetId: budget.id, amount: fields.text('amount'), ...whose } });
    // With a higher limit they may no longer be the nearest to it, and the page would turn to someone else.
    if (each && fields.text(each.field) !== subject) setSubject(fields.text(each.field));
  };
  return (
    <FormButton
      label="Grant an extra"
      title={`Grant an extra on ${budget.name}`}
      kind={budget.onLimit === 'STOP' ? 'primary' : 'plain'}
      submit="Grant"
      onSubmit={grant}
    >
      <p>
        It raises the limit for the current {budget.period.toLowerCase()} alone, and goes into the audit log.
        {budget.onLimit === 'STOP' && ' Once the limit is above what is spent, work goes on within seconds.'}
      </p>
      {each && <each.Picker name={each.field} label={each.title} defaultValue={subjectId} />}
      <MoneyField name="amount" label="Extra, in dollars" required />
    </FormButton>
  );
}
