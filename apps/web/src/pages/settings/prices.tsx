import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { openRange } from '../../format';
import { NameField, VendorField } from '../../parts/pickers';
import { Card, ConfirmButton, type Fields, FormButton, Loaded, MoneyField, Table, TextField } from '../../ui';

const TERMS = graphql(`
  query ContractTerms {
    org { contractTerms { id kind vendor model name percent from to rates { input output cacheRead cacheWrite5m cacheWrite1h } } }
  }
`);
const DISCOUNT = graphql(`
  mutation SetDiscount($input: SetDiscountInput!) { setDiscount(input: $input) { id } }
`);
const SURCHARGE = graphql(`
  mutation SetSurcharge($input: SetSurchargeInput!) { setSurcharge(input: $input) { id } }
`);
const RATES = graphql(`
  mutation SetModelRates($input: SetModelRatesInput!) { setModelRates(input: $input) { id } }
`);
const ALIAS = graphql(`
  mutation SetModelAlias($input: SetModelAliasInput!) { setModelAlias(input: $input) { id } }
`);
const REMOVE = graphql(`
  mutation RemoveTerm($id: ID!) { removeContractTerm(id: $id) { id } }
`);

type Term = ResultOf<typeof TERMS>['org']['contractTerms'][number];
type Rates = Schema<'ModelRatesInput'>;

const RATE_NAMES = Object.entries({
  input: 'Input',
  output: 'Output',
  cacheRead: 'Cache read',
  cacheWrite5m: 'Cache write, 5 min',
  cacheWrite1h: 'Cache write, 1 hour',
}) as [keyof Rates, string][];

const PERCENT_TERMS = [
  {
    label: 'Add a discount',
    percent: { label: 'Percent off list prices' },
    set: (input: Schema<'SetDiscountInput'>) => mutate(DISCOUNT, { input }),
  },
  {
    label: 'Add a surcharge',
    percent: { label: 'Percent on top', hint: 'It is added after any discount, and to own rates too.' },
    set: (input: Schema<'SetSurchargeInput'>) => mutate(SURCHARGE, { input }),
  },
];

const common = (fields: Fields) => ({
  model: fields.text('model'),
  vendor: fields.optional('vendor'),
  from: fields.optional('from'),
  to: fields.optional('to'),
  keepOthers: true,
});
const ratesFrom = (fields: Fields): Rates =>
  Object.fromEntries(RATE_NAMES.map(([name]) => [name, fields.text(name)])) as Rates;

export function Prices(): ReactNode {
  return (
    <Card
      title="Contract prices"
      lead="Without any, list prices apply. A vendor's own term comes before one for every vendor. Where terms overlap, the one for fewer models wins, then the one that starts later, then the one that ends sooner. A change restates its days."
      actions={<NewTerms />}
    >
      <Loaded query={useApi(TERMS, {})}>
        {({ org }) => (
          <Table
            label="Contract prices"
            rows={org.contractTerms}
            rowKey={({ id }) => id}
            empty="Every request is at its list price."
            columns={[
              {
                name: 'For',
                cell: (term) => (
                  <>
                    {term.model === '*' && !term.name ? 'Every model' : (term.name ?? term.model)}
                    <span className="note">{openRange(term)}</span>
                  </>
                ),
              },
              { name: 'Vendor', cell: ({ vendor }) => vendor ?? 'Every vendor' },
              { name: 'Term', cell: describe },
              {
                name: '',
                cell: ({ id }) => (
                  <ConfirmButton
                    label="Remove"
                    title="Remove this term"
                    onSubmit={() => mutate(REMOVE, { id })}
                  >
                    <p>The days that it covered are priced again without it.</p>
                  </ConfirmButton>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function describe({ kind, model, percent, rates }: Term): ReactNode {
  if (kind === 'ALIAS') return `Stands for ${model}`;
  if (!rates) return `${percent}% ${kind === 'SURCHARGE' ? 'on top' : 'off'}`;
  return (
    <>
      Own rates, per million tokens
      <span className="note">{RATE_NAMES.map(([key, name]) => `${name}: $${rates[key]}`).join(' · ')}</span>
    </>
  );
}

function NewTerms(): ReactNode {
  const scope = (
    <>
      <VendorField hint="Empty is every vendor that has no such term of its own." />
      <div className="field-row">
        <TextField name="from" type="date" label="First day" hint="Empty is from the beginning." />
        <TextField name="to" type="date" label="Last day" hint="Empty is no end." />
      </div>
    </>
  );
  return (
    <>
      {PERCENT_TERMS.map(({ label, percent, set }) => (
        <FormButton
          key={label}
          label={label}
          submit="Save"
          onSubmit={(fields) => set({ ...common(fields), percent: Number(fields.text('percent')) })}
        >
          <TextField name="percent" type="number" min={0} max={100} step="any" {...percent} required />
          <NameField
            of="MODEL"
            name="model"
            label="Models"
            hint="One model, or all that start alike, as in claude-*."
            required
            defaultValue="*"
          />
          {scope}
        </FormButton>
      ))}
      <FormButton
        label="Add own rates"
        submit="Save"
        onSubmit={(fields) => mutate(RATES, { input: { ...common(fields), rates: ratesFrom(fields) } })}
      >
        <NameField
          of="MODEL"
          name="model"
          label="Model"
          hint="Give its rates in dollars per million tokens. No discount is taken off them."
          required
        />
        <div className="field-row">
          {RATE_NAMES.map(([name, label]) => (
            <MoneyField key={name} name={name} label={label} required />
          ))}
        </div>
        {scope}
      </FormButton>
      <FormButton
        label="Add an alias"
        submit="Save"
        onSubmit={(fields) => mutate(ALIAS, { input: { ...common(fields), name: fields.text('name') } })}
      >
        <NameField
          of="MODEL"
          name="name"
          label="The name that clients send"
          hint="A gateway's name for a model, or an ARN."
          required
        />
        <NameField of="MODEL" name="model" label="The model that it stands for" required />
        {scope}
      </FormButton>
    </>
  );
}
