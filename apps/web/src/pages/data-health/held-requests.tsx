import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { count, moment, money, NO_FIGURE } from '../../format';
import { useChoice, useViewer } from '../../state';
import { ActionButton, Card, FormButton, Loaded, Table, Tabs } from '../../ui';

const REQUEST = graphql(`
  fragment Held on HeldRequest { id at member { label } keyName model cause tokens cost reportedCost }
`);
const HELD = graphql(
  `
  query HeldRequests {
    org { waiting: heldRequests(first: 200) { ...Held } dropped: heldRequests(first: 200, dropped: true) { ...Held } }
  }
`,
  [REQUEST],
);
const ADMIT = graphql(`
  mutation AdmitHeld($ids: [ID!]!) { admitHeldRequests(ids: $ids) }
`);
const DROP = graphql(`
  mutation DropHeld($ids: [ID!]) { dropHeldRequests(ids: $ids) }
`);

const LISTS = { waiting: 'Waiting', dropped: 'Dropped' };
const CAUSES: Record<Schema<'HoldCause'>, string> = {
  REPORTED_COST_TOO_LOW: "The client's own cost is under a tenth of this",
  NO_REPORTED_COST: 'Over 100 million tokens, and the client gave no cost',
  TOTAL_TOO_HIGH: 'It would take the total past $4 billion',
};

/** It shows nothing while none was ever held. */
export function HeldRequests(): ReactNode {
  const [list, setList] = useChoice<keyof typeof LISTS>('held', LISTS);
  const query = useApi(HELD, {});
  const { waiting = [], dropped = [] } = query.data?.org ?? {};
  if (!query.failure && waiting.length + dropped.length === 0) return null;
  return (
    <Card
      title="Held requests"
      lead="These can't be true, so they are in no figure. One that you drop is kept, and can still be admitted."
      actions={
        <>
          {waiting.length > 1 && (
            <FormButton
              label="Drop all"
              title="Drop every held request"
              kind="plain"
              onSubmit={() => mutate(DROP, {})}
            >
              <p>All that wait, on any day, then stay out of the figures. Each can still be admitted.</p>
            </FormButton>
          )}
          <Tabs label="Held requests" choices={LISTS} value={list} onChange={setList} />
        </>
      }
    >
      <Loaded query={query}>
        {({ org }) => <HeldTable rows={org[list]} areWaiting={list === 'waiting'} />}
      </Loaded>
    </Card>
  );
}

function HeldTable({
  rows,
  areWaiting,
}: {
  rows: ResultOf<typeof REQUEST>[];
  areWaiting: boolean;
}): ReactNode {
  const { timeZone } = useViewer().org;
  return (
    <Table
      label="Held requests"
      rows={rows}
      rowKey={({ id }) => id}
      pageSize={10}
      empty={areWaiting ? 'None is waiting.' : 'None was dropped.'}
      columns={[
        {
          name: 'Request',
          cell: ({ at, member, model, cause }) => (
            <>
              {[moment(at, timeZone), member?.label, model].filter(Boolean).join(' · ')}
              <span className="note">{CAUSES[cause]}</span>
            </>
          ),
        },
        { name: 'Key', optional: true, cell: ({ keyName }) => keyName ?? NO_FIGURE },
        { name: 'Tokens', numeric: true, optional: true, cell: ({ tokens }) => count(tokens) },
        { name: 'Cost', numeric: true, cell: ({ cost }) => money(cost) },
        {
          name: "Client's figure",
          numeric: true,
          optional: true,
          cell: ({ reportedCost }) => money(reportedCost),
        },
        {
          name: '',
          cell: ({ id, cost }) => (
            <>
              <FormButton
                label="Admit"
                title="Admit this request"
                kind="plain"
                onSubmit={() => mutate(ADMIT, { ids: [id] })}
              >
                <p>
                  About {money(cost)} then counts in every figure and budget. To take it out again, void it.
                </p>
              </FormButton>
              {areWaiting && <ActionButton label="Drop" act={() => mutate(DROP, { ids: [id] })} />}
            </>
          ),
        },
      ]}
    />
  );
}
