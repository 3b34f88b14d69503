import { type ReactNode, useState } from 'react';
import { askOnce, confirmPreview, graphql, mutate, type Schema } from '../../../api';
import { type Fields, Form } from '../../../ui';
import { type Outcome, OUTCOME, Preview } from './preview';

const EDIT = graphql(
  `
  mutation EditRoster($rows: [RosterRowInput!]!, $dryRun: Boolean!) {
    editRoster(input: { rows: $rows, dryRun: $dryRun }) { ...Outcome }
  }
`,
  [OUTCOME],
);

interface PreviewedEditProps {
  rowsFrom(fields: Fields): Schema<'RosterRowInput'>[];
  onSaved(): void;
  onCancel(): void;
  children: ReactNode;
}

/** A form that edits the roster. Like a file, its rows are saved only once their changes have been shown. */
export function PreviewedEdit({ rowsFrom, onSaved, onCancel, children }: PreviewedEditProps): ReactNode {
  const [tried, setTried] = useState<{ rows: string; outcome: Outcome }>();
  const submit = async (fields: Fields): Promise<void> => {
    const rows = rowsFrom(fields);
    const { data, warnings } = await askOnce(EDIT, { rows, dryRun: true });
    const outcome = { ...data.editRoster, warnings };
    setTried({ rows: JSON.stringify(rows), outcome });
    if (tried?.rows !== JSON.stringify(rows)) return;
    confirmPreview(tried.outcome, outcome);
    await mutate(EDIT, { rows, dryRun: false }).then(onSaved);
  };
  return (
    <Form submit={tried ? 'Save' : 'Preview'} onSubmit={submit} onCancel={onCancel}>
      <div className="stack" onChange={() => setTried(undefined)}>
        {children}
      </div>
      {tried && <Preview {...tried.outcome} />}
    </Form>
  );
}
