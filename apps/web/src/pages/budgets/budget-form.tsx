import { type Dimension, TEXT_DIMENSIONS } from '@tokentab/dimensions';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { changesTo, Failure, graphql, mutate, reloadAll, type Schema } from '../../api';
import { PERIOD_NAMES } from '../../format';
import { MemberPicker, NameField } from '../../parts/pickers';
import { useDimensionWords } from '../../state';
import { Button, type Fields, FormButton, MoneyField, SelectField, TextField } from '../../ui';
import { type Budget, MEASURES } from './budget';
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
  const limits = fields.all('exceptionLimit');
  return {
    name: fields.text('name'),
    measure: fields.text('measure') as Schema<'BudgetMeasure'>,
    period: fields.text('period') as Schema<'BudgetPeriod'>,
    limit: fields.text('limit'),
    scope: fields.text('scope') as Schema<'BudgetScope'>,
    teamId: fields.optional('teamId'),
    memberId: fields.optional('memberId'),
    exceptions: fields
      .all('exceptionOf')
      .map((memberId, index) => ({ memberId, limit: limits[index] || null })),
    filter: TEXT_DIMENSIONS.map(({ name, list }) => ({ dimension: name, names: fields.list(list) })).filter(
      ({ names }) => names.length > 0,
    ),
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
      <ScopeFields of={budget} forEachMember={<Exceptions given={budget?.exceptions ?? []} />} />
      <FilterFields given={budget?.filter ?? []} />
      <TextField
        name="thresholdPercents"
        label="Alert at"
        hint="Percentages of the limit, with commas between."
        defaultValue={(budget?.thresholdPercents ?? [80, 100]).join(', ')}
      />
      <DestinationFields chosen={budget?.destinationIds} />
    </FormButton>
  );
}

/** Each field looks up its suggestions, so the others wait until they are asked for. */
const USUAL: Dimension[] = ['MODEL', 'REPOSITORY'];

function FilterFields({ given }: { given: Budget['filter'] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const namesOf = (name: Dimension): string | undefined =>
    given.find(({ dimension }) => dimension === name)?.names.join(', ');
  const { wordsFor, isInUse } = useDimensionWords();
  const offered = TEXT_DIMENSIONS.filter(({ name }) => isInUse(name));
  const shown = offered.filter(({ name }) => showsAll || USUAL.includes(name) || namesOf(name));
  return (
    <>
      <div className="field-row">
        {shown.map(({ name, list }) => (
          <NameField
            key={name}
            of={name}
            multiple
            hint={name === 'MODEL' ? 'A pattern such as claude-opus-* takes several.' : undefined}
            name={list}
            label={`Only these ${wordsFor(name).several}`}
            placeholder="All"
            defaultValue={namesOf(name)}
          />
        ))}
      </div>
      {shown.length < offered.length && (
        <div>
          <Button icon="plus" onClick={() => setShowsAll(true)}>
            Narrow further
          </Button>
        </div>
      )}
    </>
  );
}

function Exceptions({ given }: { given: Budget['exceptions'] }): ReactNode {
  const [rows, setRows] = useState(given.map(({ memberId, limit }, key) => ({ key, memberId, limit })));
  const add = (): void => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, memberId: '', limit: null }]);
  return (
    <fieldset>
      <legend>Exceptions</legend>
      {rows.map((row) => (
        <div key={row.key} className="field-row removable">
          <MemberPicker name="exceptionOf" label="Member" defaultValue={row.memberId} />
          <MoneyField
            name="exceptionLimit"
            label="Own limit"
            placeholder="None"
            defaultValue={row.limit ?? ''}
          />
          <Button
            kind="plain"
            icon="close"
            aria-label="Remove this exception"
            onClick={() => setRows(rows.filter((other) => other !== row))}
          />
        </div>
      ))}
      <div>
        <Button icon="plus" onClick={add}>
          Add an exception
        </Button>
      </div>
    </fieldset>
  );
}
