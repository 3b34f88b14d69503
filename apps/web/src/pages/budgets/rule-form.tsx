import { type ReactNode, useState } from 'react';
import { changesTo, graphql, mutate, type Schema } from '../../api';
import { PERIOD_NAMES } from '../../format';
import { CheckField, type Fields, FormButton, MoneyField, SelectField, TextField } from '../../ui';
import { SCOPES } from './budget';
import { type BudgetNames, KINDS, type Rule, type RuleKind, WEEKDAYS } from './rule';
import { DestinationFields, ScopeFields } from './shared-fields';

const CREATE = graphql(`
  mutation CreateRule($input: CreateAlertRuleInput!) { createAlertRule(input: $input) { id } }
`);
const UPDATE = graphql(`
  mutation UpdateRule($id: ID!, $input: UpdateAlertRuleInput!) { updateAlertRule(id: $id, input: $input) { id } }
`);

const RULE_SCOPES = Object.fromEntries(Object.entries(SCOPES).filter(([scope]) => scope !== 'COST_CENTER'));

interface RuleProps {
  rule?: Rule | undefined;
  budgets: BudgetNames;
}

/** The form has only the fields that the kind takes, so the others come out null. */
function settingsFrom(fields: Fields): Schema<'AlertSettingsInput'> {
  const texts = ['budgetId', 'scope', 'teamId', 'memberId', 'period', 'minimumSpend', 'hourlyLimit'];
  const numbers = ['percent', 'timesUsual', 'silentHours', 'weekday', 'hour'];
  return Object.fromEntries([
    ...texts.map((name) => [name, fields.optional(name)]),
    ...numbers.map((name) => [name, fields.optional(name) && Number(fields.text(name))]),
    ['stops', fields.checked('stops') || null],
  ]);
}

/** A button that edits a rule, or makes one. */
export function RuleForm({ rule, budgets }: RuleProps): ReactNode {
  const save = (fields: Fields): Promise<unknown> => {
    const input = { settings: settingsFrom(fields), destinationIds: fields.all('destinationIds') };
    return rule
      ? mutate(UPDATE, { id: rule.id, input: changesTo(rule, input) })
      : mutate(CREATE, { input: { ...input, kind: fields.text('kind') as RuleKind } });
  };
  return (
    <FormButton
      label={rule ? 'Edit' : 'New rule'}
      title={rule && KINDS[rule.kind as RuleKind]}
      kind={rule ? 'plain' : 'primary'}
      submit="Save"
      onSubmit={save}
    >
      <KindFields rule={rule} budgets={budgets} />
      <DestinationFields chosen={rule?.destinationIds} />
    </FormButton>
  );
}

function KindFields({ rule, budgets }: RuleProps): ReactNode {
  const [kind, setKind] = useState((rule?.kind ?? 'NARRATION_SHARE') as RuleKind);
  const now = rule?.settings;
  const number = (
    name: 'percent' | 'timesUsual' | 'silentHours' | 'hour',
    label: string,
    usual: number | '',
    required = true,
  ): ReactNode => (
    <TextField
      type="number"
      step={name === 'silentHours' || name === 'hour' ? 1 : 'any'}
      min={0}
      name={name}
      label={label}
      required={required}
      defaultValue={now ? (now[name] ?? '') : usual}
    />
  );
  const least = (usual: string): ReactNode => (
    <MoneyField name="minimumSpend" label="Ignore spend under" defaultValue={now?.minimumSpend ?? usual} />
  );
  const period = (
    <SelectField name="period" label="In one" choices={PERIOD_NAMES} defaultValue={now?.period ?? 'WEEK'} />
  );
  const share = (
    <>
      {number('percent', 'Percent of cost', 10)}
      {period}
      {least('10')}
    </>
  );
  const runaway = (
    <>
      {number('timesUsual', 'Times the usual hour', 5, false)}
      <MoneyField name="hourlyLimit" label="Or dollars an hour" defaultValue={now?.hourlyLimit ?? ''} />
      {least('10')}
    </>
  );
  const fields: Record<RuleKind, ReactNode> = {
    NARRATION_SHARE: share,
    OVERHEAD_SHARE: share,
    BUDGET_FORECAST: (
      <SelectField
        name="budgetId"
        label="Budget"
        required
        choices={budgets.map(({ id, name }) => [id, name])}
        defaultValue={now?.budgetId ?? undefined}
      />
    ),
    RUNAWAY_SESSION: runaway,
    RUNAWAY_MEMBER: runaway,
    SEAT_BILLED_BY_TOKEN: (
      <>
        {least('1')}
        {period}
      </>
    ),
    QUOTA: number('percent', 'Percent of a window, as tokentab statusline reports it', 90),
    TELEMETRY_STOPPED: number('silentHours', 'Hours without a request', 24),
    UNPRICED_MODEL: (
      <p className="note">It alerts once for each model, even where the client reports no cost.</p>
    ),
    NEW_SOURCE: (
      <>
        {least('5')}
        <p className="note">It alerts once for each source, and names the client version that brought it.</p>
      </>
    ),
    WEEKLY_DIGEST: (
      <>
        <SelectField
          name="weekday"
          label="Day"
          choices={WEEKDAYS.map((name, index) => [String(index + 1), name])}
          defaultValue={now?.weekday ?? 1}
        />
        {number('hour', 'Hour, from 0 to 23', 9)}
      </>
    ),
  };
  return (
    <>
      {!rule && (
        <SelectField
          name="kind"
          label="Watch for"
          choices={KINDS}
          value={kind}
          onChange={({ target }) => setKind(target.value as RuleKind)}
        />
      )}
      <div key={kind} className="field-row">
        {fields[kind]}
      </div>
      {fields[kind] === share && <ScopeFields of={now} choices={RULE_SCOPES} />}
      {kind === 'RUNAWAY_SESSION' && (
        <CheckField
          name="stops"
          label="Stop the session too"
          hint={
            <>
              Until an admin releases it. This needs the hooks that <code>tokentab setup --guard</code> adds.
            </>
          }
          defaultChecked={now?.stops ?? false}
        />
      )}
    </>
  );
}
