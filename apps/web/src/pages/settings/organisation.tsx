import { timeZonesNames } from '@vvo/tzdb';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, mutate, type Schema, useApi } from '../../api';
import { BillingField } from '../../parts/billing-field';
import { useViewer } from '../../state';
import { Card, type Fields, Form, FormButton, Loaded, SelectField, TextField } from '../../ui';
import { Tags } from './tags';

const ORG = graphql(`
  query OrgSettings { org { name timeZone defaultBillingMode fiscalYearStart } }
`);
const UPDATE = graphql(`
  mutation UpdateOrg($input: UpdateOrgInput!) { updateOrg(input: $input) { name } }
`);
const DELETE = graphql(`
  mutation DeleteOrg($name: String!) { deleteOrg(name: $name) }
`);

const MONTH = new Intl.DateTimeFormat('en-GB', { month: 'long', timeZone: 'UTC' });
const MONTHS = Array.from({ length: 12 }, (_, index) => [
  String(index + 1),
  MONTH.format(Date.UTC(2000, index)),
]);

const save = (fields: Fields): Promise<unknown> =>
  mutate(UPDATE, {
    input: {
      name: fields.text('name'),
      timeZone: fields.text('timeZone'),
      defaultBillingMode: fields.text('mode') as Schema<'BillingMode'>,
      fiscalYearStart: Number(fields.text('fiscalYearStart')),
    },
  });

export function Organisation(): ReactNode {
  const { name } = useViewer().org;
  return (
    <>
      <Card
        title="Organisation"
        lead="A new time zone or billing mode applies to history too."
        actions={
          <Link className="button" href="/connect">
            Connect clients
          </Link>
        }
      >
        <Loaded query={useApi(ORG, {})} height={370}>
          {({ org }) => (
            <Form submit="Save" done="Saved" onSubmit={save}>
              <TextField name="name" label="Name" required defaultValue={org.name} />
              <SelectField
                name="timeZone"
                label="Time zone"
                hint="Its calendar days are those of every report, budget and statement."
                // A browser's own list has old names, such as Asia/Calcutta, in place of today's.
                choices={[...new Set([org.timeZone, 'UTC', ...timeZonesNames])]
                  .sort()
                  .map((zone) => [zone, zone])}
                defaultValue={org.timeZone}
              />
              <SelectField
                name="fiscalYearStart"
                label="The fiscal year starts in"
                hint="The quarters and years of budgets and forecasts count from it."
                choices={MONTHS}
                defaultValue={org.fiscalYearStart}
              />
              <BillingField
                label="Most people pay"
                hint="For requests of which neither the telemetry, the roster nor the key says."
                defaultValue={org.defaultBillingMode}
              />
            </Form>
          )}
        </Loaded>
      </Card>
      <Tags />
      <Card
        title="Delete the organisation"
        lead="All of its requests, members, keys, budgets and statements go, for good."
        actions={
          <FormButton
            label="Delete…"
            title={`Delete ${name}`}
            submit="Delete everything"
            danger
            onSubmit={(fields) => mutate(DELETE, { name: fields.text('name') })}
          >
            <TextField name="name" label="Type its name to confirm" required />
          </FormButton>
        }
      />
    </>
  );
}
