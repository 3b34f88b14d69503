import type { ReactNode } from 'react';
import { graphql, mutate, useApi } from '../../api';
import { count, type DayRange, dayRange, moment, money } from '../../format';
import { MemberPicker, NameField } from '../../parts/pickers';
import { VoidButton } from '../../parts/void-button';
import { useViewer } from '../../state';
import { ActionButton, Badge, Card, type Fields, FormButton, Loaded, Table, TextField } from '../../ui';

const VOIDINGS = graphql(`
  query Voidings {
    org { voidings(first: 200) { id reason firstDay lastDay createdAt undoneAt requests: requestsOrNull cost: costOrNull } }
  }
`);
const UNDO = graphql(`
  mutation UndoVoiding($id: ID!) { undoVoiding(id: $id) { id } }
`);
const RESTATE = graphql(`
  mutation Restate($input: RestateInput!) { restate(input: $input) { id } }
`);

export function Corrections({ range }: { range: DayRange }): ReactNode {
  const { isAdmin, org } = useViewer();
  return (
    <Card
      title="Corrections"
      lead="Voided requests are in no figure, and sending them again doesn't bring them back."
      actions={
        isAdmin && (
          <>
            <FormButton
              label="Restate"
              title="Restate history"
              kind="plain"
              onSubmit={(fields) => mutate(RESTATE, { input: requestsIn(fields) })}
            >
              <p>
                This decides the requests afresh, by today's prices, roster and settings. A change to those
                does it by itself, so you need this only where <code>tokentab verify</code> says so.
              </p>
              <WhichRequests range={range} />
            </FormButton>
            <VoidButton label="Void requests" which={(fields) => ({ filter: requestsIn(fields) })}>
              <WhichRequests range={range} />
            </VoidButton>
          </>
        )
      }
    >
      <Loaded query={useApi(VOIDINGS, {})}>
        {({ org: { voidings } }) => (
          <Table
            label="Voided requests"
            rows={voidings}
            rowKey={({ id }) => id as string}
            pageSize={10}
            empty="Nothing was voided."
            columns={[
              {
                name: 'Reason',
                cell: ({ reason, firstDay, lastDay, undoneAt }) => (
                  <>
                    {reason} {undoneAt && <Badge>undone</Badge>}
                    {firstDay && lastDay && (
                      <span className="note">{dayRange({ from: firstDay, to: lastDay })}</span>
                    )}
                  </>
                ),
              },
              {
                name: 'Voided',
                optional: true,
                cell: ({ createdAt }) => createdAt && moment(createdAt, org.timeZone),
              },
              { name: 'Requests', numeric: true, cell: ({ requests }) => count(requests) },
              { name: 'Cost', numeric: true, cell: ({ cost }) => money(cost) },
              isAdmin && {
                name: '',
                cell: ({ id, undoneAt }) =>
                  id && !undoneAt && <ActionButton label="Undo" act={() => mutate(UNDO, { id })} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function WhichRequests({ range }: { range: DayRange }): ReactNode {
  return (
    <>
      <div className="row">
        <TextField name="from" label="From" type="date" required defaultValue={range.from} />
        <TextField name="to" label="To" type="date" required defaultValue={range.to} />
      </div>
      <MemberPicker name="memberIds" label="Member" required={false} hint="Everyone, if you choose none." />
      <NameField of="MODEL" multiple name="models" label="Models" hint="All, if you name none." />
      <NameField of="SOURCE" multiple name="sources" label="Sources" hint="All, if you name none." />
    </>
  );
}

function requestsIn(
  fields: Fields,
): DayRange & Record<'memberIds' | 'models' | 'sources', string[] | undefined> {
  const list = (name: string): string[] | undefined =>
    fields.list(name).length > 0 ? fields.list(name) : undefined;
  return {
    from: fields.text('from'),
    to: fields.text('to'),
    memberIds: list('memberIds'),
    models: list('models'),
    sources: list('sources'),
  };
}
