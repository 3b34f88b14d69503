import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../api';
import { useViewer } from '../state';
import { ActionButton, Badge, FormButton } from '../ui';

export const STOPS = graphql(`
  query Stops { org { stops { id member { id label } sessionId ruleId createdAt } } }
`);
const STOP = graphql(`
  mutation StopWork($input: StopWorkInput!) { stopWork(input: $input) { id } }
`);
const RELEASE = graphql(`
  mutation ReleaseWork($input: ReleaseWorkInput!) { releaseWork(input: $input) }
`);

export type Stop = ResultOf<typeof STOPS>['org']['stops'][number];

export const stopWork = (input: Schema<'StopWorkInput'>): Promise<unknown> => mutate(STOP, { input });

export function StopNote(): ReactNode {
  return (
    <p>
      Work under way ends and new prompts are refused, until an admin releases the stop. It holds only where
      the client has the hooks that <code>tokentab setup --guard</code> adds.
    </p>
  );
}

export function ReleaseButton({ stop: { id, member, sessionId } }: { stop: Stop }): ReactNode {
  // Told whose work it is, the service warns if a budget still stops it.
  const input = sessionId ? { sessionId } : member ? { memberId: member.id } : { id };
  return <ActionButton label="Release" act={() => mutate(RELEASE, { input })} />;
}

/** Lets an admin stop one member or one session, or release it. */
export function StopControl(whom: { memberId: string } | { sessionId: string }): ReactNode {
  const { isAdmin } = useViewer();
  const { data } = useApi(STOPS, {}, { pause: !isAdmin });
  if (!data) return null;
  const stop = data.org.stops.find(({ member, sessionId }) =>
    'sessionId' in whom ? sessionId === whom.sessionId : sessionId === null && member?.id === whom.memberId,
  );
  return stop ? (
    <>
      <Badge tone="bad">stopped</Badge>
      <ReleaseButton stop={stop} />
    </>
  ) : (
    <FormButton
      label={'sessionId' in whom ? 'Stop this session' : 'Stop their work'}
      kind="plain"
      submit="Stop"
      danger
      onSubmit={() => stopWork(whom)}
    >
      <StopNote />
    </FormButton>
  );
}
