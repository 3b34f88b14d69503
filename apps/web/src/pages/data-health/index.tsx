import type { ReactNode } from 'react';
import { dayRange } from '../../format';
import { useRange, useViewer } from '../../state';
import { Page, RangePicker } from '../../ui';
import { Corrections } from './corrections';
import { Coverage } from './coverage';
import { HeldRequests } from './held-requests';
import { PendingWork } from './pending-work';
import { Refusals } from './refusals';
import { Unattributed } from './unattributed';
import { UnknownNames } from './unknown-names';
import { Uploads } from './uploads';

export default function DataHealth(): ReactNode {
  const { range } = useRange();
  const {
    isAdmin,
    org: { hasRequests },
  } = useViewer();
  return (
    <Page title="Data health" lead={dayRange(range)} actions={<RangePicker />}>
      <PendingWork />
      {isAdmin && <HeldRequests />}
      {hasRequests && <Coverage range={range} />}
      {hasRequests && <Unattributed range={range} />}
      <Refusals range={range} />
      {hasRequests && <UnknownNames range={range} />}
      <Corrections range={range} />
      <Uploads />
    </Page>
  );
}
