import type { ReactNode } from 'react';
import { graphql, mutate } from '../../../api';
import { ActionButton, FormButton, TextField } from '../../../ui';
import { EraseButton } from './erase';
import type { Member } from './member';
import { MergeButton } from './merge';

const NAME = graphql(`
  mutation NameMember($id: ID!, $name: String) { nameMember(id: $id, name: $name) { id } }
`);
const UNMERGE = graphql(`
  mutation UnmergeMember($id: ID!) { unmergeMember(id: $id) { id } }
`);

export function MemberControls({ id, label, name, kind, mergedIntoId }: Member): ReactNode {
  if (mergedIntoId) return <ActionButton label="Undo the merge" act={() => mutate(UNMERGE, { id })} />;
  return (
    <div className="row">
      <FormButton
        label="Name"
        title={`Name ${label}`}
        kind="plain"
        submit="Save"
        onSubmit={(fields) => mutate(NAME, { id, name: fields.optional('name') })}
      >
        <TextField
          name="name"
          label="Name"
          hint="It is their label where no email is known."
          defaultValue={name ?? ''}
        />
      </FormButton>
      <MergeButton id={id} label={label} />
      {kind !== 'WORKLOAD' && <EraseButton id={id} label={label} />}
    </div>
  );
}
