import { TAG_DIMENSIONS } from '@tokentab/dimensions';
import type { ReactNode } from 'react';
import { graphql, mutate } from '../../api';
import { useViewer } from '../../state';
import { Card, ConfirmButton, FormButton, Table, TextField } from '../../ui';

const ADD = graphql(`
  mutation AddTag($attribute: String!) { addTag(attribute: $attribute) { dimension } }
`);
const REMOVE = graphql(`
  mutation RemoveTag($attribute: String!) { removeTag(attribute: $attribute) }
`);

export function Tags(): ReactNode {
  const { tags } = useViewer().org;
  return (
    <Card
      title="Tags"
      lead={
        <>
          Up to {TAG_DIMENSIONS.length} attributes of your own to report and budget by. Clients set them as in{' '}
          <code>OTEL_RESOURCE_ATTRIBUTES=project=apollo</code>.
        </>
      }
      actions={tags.length < TAG_DIMENSIONS.length && <AddTag />}
    >
      {tags.length > 0 && (
        <Table
          label="Tags"
          rows={tags}
          rowKey={({ attribute }) => attribute}
          columns={[
            { name: 'Attribute', cell: ({ attribute }) => <span className="clip">{attribute}</span> },
            { name: '', cell: ({ attribute }) => <RemoveTag attribute={attribute} /> },
          ]}
        />
      )}
    </Card>
  );
}

function AddTag(): ReactNode {
  return (
    <FormButton
      label="Add a tag"
      submit="Add"
      onSubmit={(fields) => mutate(ADD, { attribute: fields.text('attribute') })}
    >
      <TextField
        name="attribute"
        label="Attribute"
        hint="Such as project or ci.job. Letter case counts. It is read from now on, so earlier requests have no value."
        autoCapitalize="none"
        required
      />
    </FormButton>
  );
}

function RemoveTag({ attribute }: { attribute: string }): ReactNode {
  return (
    <ConfirmButton
      label="Remove"
      title={`Remove ${attribute}`}
      onSubmit={() => mutate(REMOVE, { attribute })}
    >
      <p>
        Its values are removed from all history, for good: adding it again doesn't bring them back. The
        requests and their cost stay.
      </p>
    </ConfirmButton>
  );
}
