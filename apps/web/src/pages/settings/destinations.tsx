import { type ReactNode, useState } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { moment, plural } from '../../format';
import { MemberPicker } from '../../parts/pickers';
import { useViewer } from '../../state';
import {
  ActionButton,
  Badge,
  Card,
  ConfirmButton,
  type Fields,
  FormButton,
  Loaded,
  SelectField,
  Table,
  TextField,
  type Tone,
} from '../../ui';
import { EditWebhook, NewWebhook } from './webhooks';

const DESTINATIONS = graphql(`
  query Destinations { org { destinations { id name kind channel state deadReason lastError lastDeliveredAt pendingDeliveries } } }
`);
const CREATE = graphql(`
  mutation CreateDestination($input: CreateSlackDestinationInput!) { createSlackDestination(input: $input) { id } }
`);
const UPDATE = graphql(`
  mutation UpdateDestination($id: ID!, $input: UpdateSlackDestinationInput!) { updateSlackDestination(id: $id, input: $input) { id } }
`);
const TEST = graphql(`
  mutation SendTest($id: ID!, $memberId: ID) { sendTestMessage(destinationId: $id, memberId: $memberId) { id } }
`);
const DELETE = graphql(`
  mutation DeleteDestination($id: ID!) { deleteDestination(id: $id) }
`);

type Destination = ResultOf<typeof DESTINATIONS>['org']['destinations'][number];
type SlackKind = Exclude<Schema<'DestinationKind'>, 'SIGNED_WEBHOOK'>;

const SLACK_KINDS: Record<SlackKind, string> = {
  WEBHOOK: 'An incoming webhook',
  CHANNEL: 'A bot, in a channel',
  DIRECT_MESSAGE: 'A bot, to each member concerned',
};
const KINDS = { ...SLACK_KINDS, SIGNED_WEBHOOK: 'A signed webhook' };
const STATES: Record<Schema<'DestinationState'>, [name: string, tone?: Tone]> = {
  UNTRIED: ['not tried'],
  WORKING: ['working', 'good'],
  RETRYING: ['failing', 'warn'],
  DEAD: ['dead', 'bad'],
};

const inputFrom = (fields: Fields) => ({
  name: fields.text('name'),
  webhookUrl: fields.optional('webhookUrl'),
  botToken: fields.optional('botToken'),
  channel: fields.optional('channel'),
});

export function Destinations(): ReactNode {
  const { timeZone } = useViewer().org;
  const query = useApi(
    DESTINATIONS,
    {},
    {
      changesSoon: ({ org }) => org.destinations.some(({ pendingDeliveries }) => pendingDeliveries > 0),
    },
  );
  const create = (fields: Fields): Promise<unknown> =>
    mutate(CREATE, {
      input: { ...inputFrom(fields), directMessages: fields.text('kind') === 'DIRECT_MESSAGE' },
    });
  return (
    <Card
      title="Destinations"
      lead="Budgets and alert rules choose among these. A secret is stored encrypted, and never shown again."
      actions={
        <div className="row">
          <NewWebhook />
          <FormButton
            label="New destination"
            title="New destination in Slack"
            kind="primary"
            submit="Save"
            onSubmit={create}
          >
            <DestinationFields />
          </FormButton>
        </div>
      }
    >
      <Loaded query={query}>
        {({ org }) => (
          <Table
            label="Destinations"
            rows={org.destinations}
            rowKey={({ id }) => id}
            empty="Alerts stay in the history until there is one."
            columns={[
              {
                name: 'Destination',
                cell: ({ name, kind, channel }) => (
                  <>
                    {name}
                    <span className="note">{[KINDS[kind], channel].filter(Boolean).join(': ')}</span>
                  </>
                ),
              },
              {
                name: 'State',
                cell: ({ state, deadReason, lastError, lastDeliveredAt, pendingDeliveries }) => (
                  <>
                    <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
                    <span className="note">
                      {deadReason ??
                        lastError ??
                        (lastDeliveredAt && `Last at ${moment(lastDeliveredAt, timeZone)}`)}
                    </span>
                    {pendingDeliveries > 0 && (
                      <span className="note">{plural(pendingDeliveries, 'message')} waiting</span>
                    )}
                  </>
                ),
              },
              { name: '', cell: (destination) => <Controls destination={destination} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function DestinationFields({ of }: { of?: Destination }): ReactNode {
  const [kind, setKind] = useState(of?.kind ?? 'WEBHOOK');
  const secret = { type: 'password', required: !of, placeholder: of && 'Unchanged' };
  return (
    <>
      <TextField name="name" label="Name" required defaultValue={of?.name} />
      {!of && (
        <SelectField
          name="kind"
          label="Through"
          choices={SLACK_KINDS}
          value={kind}
          onChange={({ target }) => setKind(target.value as SlackKind)}
        />
      )}
      {kind === 'WEBHOOK' ? (
        <TextField key="url" name="webhookUrl" label="Webhook address" {...secret} />
      ) : (
        <TextField
          key="token"
          name="botToken"
          label="Bot token"
          hint={`It needs chat:write${kind === 'CHANNEL' ? '' : ', users:read and users:read.email'}.`}
          {...secret}
        />
      )}
      {kind === 'CHANNEL' && (
        <TextField
          name="channel"
          label="Channel"
          hint="Its id or name. Invite the bot to it."
          required
          defaultValue={of?.channel ?? ''}
        />
      )}
    </>
  );
}

function Controls({ destination }: { destination: Destination }): ReactNode {
  const { id, name, kind } = destination;
  return (
    <div className="row">
      {kind === 'DIRECT_MESSAGE' ? (
        <FormButton
          label="Send a test"
          kind="plain"
          onSubmit={(fields) => mutate(TEST, { id, memberId: fields.text('memberId') })}
        >
          <MemberPicker name="memberId" label="To" />
        </FormButton>
      ) : (
        <ActionButton label="Send a test" act={() => mutate(TEST, { id })} />
      )}
      {kind === 'SIGNED_WEBHOOK' ? (
        <EditWebhook id={id} name={name} />
      ) : (
        <FormButton
          label="Edit"
          title={`Edit ${name}`}
          kind="plain"
          submit="Save"
          onSubmit={(fields) => mutate(UPDATE, { id, input: inputFrom(fields) })}
        >
          <DestinationFields of={destination} />
        </FormButton>
      )}
      <ConfirmButton label="Delete" title={`Delete ${name}`} onSubmit={() => mutate(DELETE, { id })}>
        <p>It is taken out of every budget and rule, and messages that wait for it are withdrawn.</p>
      </ConfirmButton>
    </div>
  );
}
