import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { changesTo, Failure, graphql, mutate, reloadAll, type Schema } from '../../api';
import { PERIOD_NAMES } from '../../format';
import { type Fields, FormButton, MoneyField, SelectField, TextField } from '../../ui';
import { type Budget, MEASURES, SCOPES } from './budget';
import { FilterFields, filterFrom } from './filter-fields';
import { OwnLimits, ownLimitsFrom } from './own-limits';
import { DestinationFields, ScopeFields } from './shared-fields';

const CREATE = graphql(`
  mutation CreateBudget($input: CreateBudgetInput!) { createBudget(input: $input) { id } }
`);
const UPDATE = graphql(`
  mutation UpdateBudget($id: ID!, $input: UpdateBudgetInput!) { updateBudget(id: $id, input: $input) { id } }
`);

function inputFrom(fields: Fields): Schema<'CreateBudgetInput'> {
  const thresholdPercents = fields.list('thresholdPercents').map((text) => Number(text.replace('%', '')));
  if (!thresholdPercents.every(Number.isInteger))
    throw new Failure(
      'BAD_USER_INPUT',
      'Give the thresholds as whole percentages, such as 80, 100.',
      'thresholdPercents',
    );
  return {
    name: fields.text('name'),
    measure: fields.text('measure') as Schema<'BudgetMeasure'>,
    period: fields.text('period') as Schema<'BudgetPeriod'>,
    limit: fields.text('limit'),
    scope: fields.text('scope') as Schema<'BudgetScope'>,
    teamId: fields.optional('teamId'),
    memberId: fields.optional('memberId'),
    costCenterId: fields.optional('costCenterId'),
    ...ownLimitsFrom(fields),
    filter: filterFrom(fields),
    onLimit: fields.text('onLimit') as Schema<'OnLimit'>,
    thresholdPercents,
    destinationIds: fields.all('destinationIds'),
  };
}

/** A button that edits a budget, or makes one. */
export function BudgetForm({ budget }: { budget?: Budget }): ReactNode {
  const [, navigate] = useLocation();
  const save = async (fields: Fields): Promise<void> => {
    const input = inputFrom(fields);
    if (budget) return void (await mutate(UPDATE, { id: budget.id, input: changesTo(budget, input) }));
    const { createBudget } = await mutate(CREATE, { input });
    // Until the list has it, its address would say that there is no such budget.
    await reloadAll();
    navigate(`/budgets?budget=${createBudget.id}`);
  };
  return (
    <FormButton
      label={budget ? 'Edit' : 'New budget'}
      title={budget && `Edit ${budget.name}`}
      kind={budget ? 'plain' : 'primary'}
      submit="Save"
      onSubmit={save}
    >
      <TextField name="name" label="Name" required defaultValue={budget?.name} />
      <div className="field-row">
        <SelectField name="measure" label="Counts" choices={MEASURES} defaultValue={budget?.measure} />
        <MoneyField name="limit" label="Limit, in dollars" required defaultValue={budget?.limit} />
        <SelectField name="period" label="For each" choices={PERIOD_NAMES} defaultValue={budget?.period} />
      </div>
      <ScopeFields
        of={budget}
        choices={SCOPES}
        more={(scope) => <OwnLimits key={scope} scope={scope} budget={budget} />}
      />
      <FilterFields given={budget?.filter ?? []} />
      <TextField
        name="thresholdPercents"
        label="Alert at"
        hint="Percentages of the limit, with commas between."
        defaultValue={(budget?.thresholdPercents ?? [80, 100]).join(', ')}
      />
      <OnLimitField given={budget?.onLimit} />
      <DestinationFields chosen={budget?.destinationIds} />
    </FormButton>
  );
}

const ON_LIMIT: Record<Schema<'OnLimit'>, string> = {
  ALERT: 'Only alert',
  WARN: 'Alert, and warn developers',
  STOP: 'Alert, warn, and stop work at the limit',
};

function OnLimitField({ given = 'ALERT' }: { given: Budget['onLimit'] | undefined }): ReactNode {
  const [onLimit, setOnLimit] = useState(given);
  return (
    <SelectField
      name="onLimit"
      label="As it runs out"
      choices={ON_LIMIT}
      value={onLimit}
      onChange={({ target }) => setOnLimit(target.value as Budget['onLimit'])}
      hint={
        <>
          Warning and stopping happen in the terminal, and need the hooks that{' '}
          <code>tokentab setup --guard</code> adds.
          {onLimit === 'STOP' && " A budget that stops can't count cash, or be narrowed but by repository."}
        </>
      }
    />
  );
}
