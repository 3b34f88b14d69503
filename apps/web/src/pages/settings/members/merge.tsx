import { type ReactNode, useState } from 'react';
import { Failure, graphql, mutate, useApi } from '../../../api';
import { count, plural, words } from '../../../format';
import { MemberPicker } from '../../../parts/pickers';
import { type Fields, FormButton, Loaded, Notice } from '../../../ui';
import type { Member } from './member';

const MERGE = graphql(`
  mutation MergeMember($id: ID!, $intoId: ID!) { mergeMember(id: $id, intoId: $intoId) { id } }
`);
const MERGE_MANY = graphql(`
  mutation MergeMembers($ids: [ID!]!, $intoId: ID!) { mergeMembers(ids: $ids, intoId: $intoId) { id } }
`);
const ROLE = graphql(`
  query RoleAfterMerge($id: ID!, $intoId: ID!) {
    org { teams { id name } accountAfterMerge(id: $id, intoId: $intoId) { role teamId email } }
  }
`);

const NAMED_MEMBERS = 5;

interface MergeButtonProps {
  id: string;
  label: string;
  /** The member who is chosen at first. */
  likelyId?: string | undefined;
}

export function MergeButton({ id, label, likelyId }: MergeButtonProps): ReactNode {
  return (
    <FormButton
      label="Merge"
      title={`Merge ${label}`}
      kind="plain"
      onSubmit={(fields) => mutate(MERGE, { id, intoId: fields.text('intoId') })}
    >
      <MergeFields ids={[id]} likelyId={likelyId} />
    </FormButton>
  );
}

export function MergeManyButton({ members, onMerged }: { members: Member[]; onMerged(): void }): ReactNode {
  const selected = members.map(({ id }) => id);
  const merge = async (fields: Fields): Promise<void> => {
    const intoId = fields.text('intoId');
    // The one that stays may well be among those selected.
    const ids = selected.filter((id) => id !== intoId);
    if (ids.length === 0)
      throw new Failure('BAD_USER_INPUT', 'Choose another than the selected one.', 'intoId');
    await mutate(MERGE_MANY, { ids, intoId }).then(onMerged);
  };
  const named = members.slice(0, NAMED_MEMBERS).map(({ label }) => label);
  const people = members.filter(({ group }) => group === 'PERSON').length;
  return (
    <FormButton
      label="Merge into one"
      title={`Merge ${plural(members.length, 'member')}`}
      submit="Merge"
      onSubmit={merge}
    >
      <p>
        {named.join(', ')}
        {members.length > named.length && ` and ${count(members.length - named.length)} more`}
      </p>
      {people > 0 && members.length > 1 && (
        <Notice tone="warn" title={plural(people, 'of them is a person', 'of them are people')}>
          After the merge, each of their addresses signs in as the one member, with one role and all of its
          history.
        </Notice>
      )}
      <MergeFields ids={selected} />
    </FormButton>
  );
}

function MergeFields({ ids, likelyId }: { ids: string[]; likelyId?: string | undefined }): ReactNode {
  const [intoId, setIntoId] = useState(likelyId ?? '');
  const [id, ...others] = ids.filter((each) => each !== intoId);
  return (
    <>
      <MemberPicker
        name="intoId"
        label="Count them as"
        hint={`In history too. You can undo it${ids.length > 1 ? ', one member at a time' : ''}.`}
        defaultValue={likelyId}
        onPick={setIntoId}
      />
      {intoId && id && others.length === 0 && <RoleAfterMerge id={id} intoId={intoId} />}
    </>
  );
}

function RoleAfterMerge(members: { id: string; intoId: string }): ReactNode {
  return (
    <Loaded query={useApi(ROLE, members)} height={24}>
      {({ org: { teams, accountAfterMerge: account } }) => {
        if (!account) return null;
        const role = [words(account.role).toLowerCase(), teams.find(({ id }) => id === account.teamId)?.name];
        return (
          <Notice tone="warn" title={`The person's role will be ${role.filter(Boolean).join(' of ')}`}>
            It was given to {account.email}. After the merge it holds whichever address they sign in with.
          </Notice>
        );
      }}
    </Loaded>
  );
}
