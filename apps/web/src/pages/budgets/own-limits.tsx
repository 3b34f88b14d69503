import { type ReactNode, useState } from 'react';
import type { Schema } from '../../api';
import { Button, type Fields, MoneyField } from '../../ui';
import type { Budget } from './budget';
import { EACH } from './subjects';

export function ownLimitsFrom(
  fields: Fields,
): Pick<Schema<'CreateBudgetInput'>, 'exceptions' | 'groupLimits'> {
  const limits = fields.all('ownLimit');
  const rows = fields.all('ownLimitOf').map((id, index) => ({ id, limit: limits[index] || null }));
  return fields.text('scope') === 'EACH_MEMBER'
    ? { exceptions: rows.map(({ id, limit }) => ({ memberId: id, limit })), groupLimits: [] }
    : { exceptions: [], groupLimits: rows };
}

/** The members, teams or cost centres with a limit of their own. Nothing for a scope with one subject. */
export function OwnLimits({
  scope,
  budget,
}: {
  scope: Budget['scope'];
  budget: Budget | undefined;
}): ReactNode {
  const given =
    budget?.scope === scope
      ? [...budget.groupLimits, ...budget.exceptions.map(({ memberId, limit }) => ({ id: memberId, limit }))]
      : [];
  const [rows, setRows] = useState(given.map(({ id, limit }, key) => ({ key, id, limit })));
  const add = (): void => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, id: '', limit: null }]);
  const each = EACH[scope];
  if (!each) return null;
  return (
    <fieldset>
      <legend>Exceptions</legend>
      {rows.map((row) => (
        <div key={row.key} className="field-row removable">
          <each.Picker name="ownLimitOf" label={each.title} defaultValue={row.id} />
          <MoneyField name="ownLimit" label="Own limit" placeholder="None" defaultValue={row.limit ?? ''} />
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
