import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type Schema, useApi } from '../../api';
import { CheckField, Loaded, SelectField } from '../../ui';
import { ONE, type SubjectField } from './subjects';

const DESTINATIONS = graphql(`
  query DestinationChoices { org { destinations { id name } } }
`);

type Scope = Schema<'BudgetScope'>;

interface ScopeProps {
  of: ({ scope: Scope | null } & Partial<Record<SubjectField, string | null>>) | undefined;
  choices: Partial<Record<Scope, string>>;
  /** Further fields, which depend on the scope. */
  more?(scope: Scope): ReactNode;
}

/** Fields named `scope`, and `teamId`, `costCenterId` or `memberId` where the scope needs one. */
export function ScopeFields({ of, choices, more }: ScopeProps): ReactNode {
  const [scope, setScope] = useState(of?.scope ?? 'ORG');
  const one = ONE[scope];
  return (
    <>
      <SelectField
        name="scope"
        label="Applies to"
        choices={choices}
        value={scope}
        onChange={({ target }) => setScope(target.value as Scope)}
      />
      {one && <one.Picker name={one.field} label={one.title} defaultValue={of?.[one.field] ?? ''} />}
      {more?.(scope)}
    </>
  );
}

/** Boxes named `destinationIds`. */
export function DestinationFields({ chosen }: { chosen: string[] | undefined }): ReactNode {
  return (
    <fieldset>
      <legend>Send alerts to</legend>
      <Loaded query={useApi(DESTINATIONS, {})} height={24}>
        {({ org: { destinations } }) =>
          destinations.length > 0 ? (
            <div>
              {destinations.map(({ id, name }) => (
                <CheckField
                  key={id}
                  name="destinationIds"
                  value={id}
                  label={name}
                  defaultChecked={chosen?.includes(id)}
                />
              ))}
            </div>
          ) : (
            <p className="muted">
              Alerts stay in the history until you <Link href="/settings/slack">add a Slack destination</Link>
              .
            </p>
          )
        }
      </Loaded>
    </fieldset>
  );
}
