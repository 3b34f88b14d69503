import { type ReactNode, useState } from 'react';
import {
  askOnce,
  confirmPreview,
  graphql,
  mutate,
  type ResultOf,
  type VariablesOf,
  type Warning,
} from '../api';
import { dayRange, money, plural } from '../format';
import { DialogButton, type Fields, Form, Notice, TextField, Warnings } from '../ui';

const VOID = graphql(`
  mutation VoidRequests($filter: SpendFilter!, $requestIds: [ID!], $reason: String!, $dryRun: Boolean!) {
    voidRequests(filter: $filter, requestIds: $requestIds, reason: $reason, dryRun: $dryRun) {
      requests: requestsOrNull cost: costOrNull firstDay lastDay
    }
  }
`);

interface VoidProps {
  label: string;
  /** The requests that are meant, from the form's fields if it has any. */
  which(fields: Fields): Pick<VariablesOf<typeof VOID>, 'filter' | 'requestIds'>;
  children?: ReactNode;
}

interface Preview {
  data: ResultOf<typeof VOID>;
  warnings: Warning[];
}

/** The form's first press shows what would go, and its second voids that. */
export function VoidButton({ label, ...props }: VoidProps): ReactNode {
  return (
    <DialogButton label={label} kind="plain">
      {(close) => <VoidForm close={close} {...props} />}
    </DialogButton>
  );
}

function VoidForm({ which, close, children }: Omit<VoidProps, 'label'> & { close(): void }): ReactNode {
  const [preview, setPreview] = useState<Preview>();
  const isReady = preview !== undefined && preview.data.voidRequests.requests !== '0';
  const submit = async (fields: Fields): Promise<void> => {
    const asked = { ...which(fields), reason: fields.text('reason') };
    const now = await askOnce(VOID, { ...asked, dryRun: true });
    setPreview(now);
    if (!isReady) return;
    confirmPreview(preview.data, now.data);
    await mutate(VOID, { ...asked, dryRun: false });
    close();
  };
  return (
    <Form submit={isReady ? 'Void' : 'Preview'} danger={isReady} onSubmit={submit} onCancel={close}>
      <div className="stack" onChange={() => setPreview(undefined)}>
        {children}
      </div>
      <TextField name="reason" label="Reason" required maxLength={200} hint="It goes into the audit log." />
      {isReady && <Taken {...preview.data.voidRequests} />}
      <Warnings warnings={preview?.warnings ?? []} />
    </Form>
  );
}

function Taken({ requests, cost, firstDay, lastDay }: Preview['data']['voidRequests']): ReactNode {
  const title = requests
    ? `This voids ${plural(requests, 'request')} of ${money(cost)}`
    : 'Too few people to show what this voids';
  return (
    <Notice title={title}>
      {firstDay && lastDay && `${dayRange({ from: firstDay, to: lastDay })}. `}You can undo it in Data health.
    </Notice>
  );
}
