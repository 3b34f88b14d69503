import type { ReactNode } from 'react';
import { graphql, mutate, useApi } from '../../api';
import { moment, plural, shortPercent } from '../../format';
import { useViewer } from '../../state';
import { ActionButton, Notice, Problem } from '../../ui';

const PENDING = graphql(`
  query PendingWork($isAdmin: Boolean!) {
    org {
      pendingBatches
      restatements { id reason scope progress finishedAt }
      failedBatches @include(if: $isAdmin) { receivedAt recordCount lastError }
    }
  }
`);
const RETRY = graphql(`
  mutation RetryBatches { retryFailedBatches }
`);
/** Live telemetry always has a few batches on their way. */
const BACKLOG = 100;

/** What was accepted and is not in the reports yet. It shows nothing while all is well. */
export function PendingWork(): ReactNode {
  const { isAdmin, org } = useViewer();
  const { data, failure } = useApi(
    PENDING,
    { isAdmin },
    {
      changesSoon: ({ org }) =>
        org.pendingBatches >= BACKLOG || org.restatements.some(({ finishedAt }) => !finishedAt),
    },
  );
  if (failure) return <Problem failure={failure} />;
  if (!data) return null;
  const { pendingBatches, restatements, failedBatches = [] } = data.org;
  const [oldest] = failedBatches;
  return (
    <>
      {oldest && (
        <Notice
          tone="bad"
          title={`${plural(failedBatches.length, 'batch', 'batches')} could not be written`}
          action={<ActionButton label="Try again" act={() => mutate(RETRY, {})} />}
        >
          Nothing is lost, but the reports lack what is in them. The oldest came at{' '}
          {moment(oldest.receivedAt, org.timeZone)}: {oldest.lastError}
        </Notice>
      )}
      {pendingBatches >= BACKLOG && (
        <Notice
          tone="warn"
          title={`${plural(pendingBatches, 'batch', 'batches')} are not in the reports yet`}
        >
          They are stored, and the workers are going through them.
        </Notice>
      )}
      {restatements
        .filter(({ finishedAt }) => !finishedAt)
        .map(({ id, reason, scope, progress }) => (
          <Notice key={id} title={`Restating history: ${shortPercent(progress)}`}>
            {reason} {scope}.
          </Notice>
        ))}
    </>
  );
}
