import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../../api';
import { useSearchBox } from '../../../parts/search-box';
import { ActionButton, Badge, Card, FormButton, Loaded, Table, TextField } from '../../../ui';
import { EraseButton } from './erase';
import { MergeButton } from './merge';

const MEMBERS = graphql(`
  query Members { org { members(includeMerged: true) { id label name kind erased mergedIntoId } } }
`);
const NAME = graphql(`
  mutation NameMember($id: ID!, $name: String) { nameMember(id: $id, name: $name) { id } }
`);
const UNMERGE = graphql(`
  mutation UnmergeMember($id: ID!) { unmergeMember(id: $id) { id } }
`);

type Member = ResultOf<typeof MEMBERS>['org']['members'][number];

const KNOWN_BY: Record<Schema<'MemberKind'>, string> = {
  EMAIL: 'Email',
  ENDUSER: 'enduser.id',
  ACCOUNT: 'Account id',
  INSTALLATION: 'One installation',
  KEY: 'The ingest key alone',
  WORKLOAD: 'Workload',
};

export function Members(): ReactNode {
  const [searchBox, matches] = useSearchBox('Find a member');
  return (
    <Card
      title="Members"
      lead="Everyone whom the telemetry or the roster names. Merge those who are one person, and their history follows."
      actions={searchBox}
    >
      <Loaded query={useApi(MEMBERS, {})} height={320}>
        {({ org: { members } }) => {
          const labels = new Map(members.map(({ id, label }) => [id, label]));
          return (
            <Table
              label="Members"
              rows={members.filter(({ label, name }) => matches(label, name))}
              rowKey={({ id }) => id}
              empty="There is nobody to show."
              columns={[
                {
                  name: 'Member',
                  cell: ({ label, name, mergedIntoId }) => (
                    <>
                      <span className="clip">{label}</span>
                      {name !== label && <span className="note">{name}</span>}
                      {mergedIntoId && <span className="note">Counts as {labels.get(mergedIntoId)}</span>}
                    </>
                  ),
                },
                {
                  name: 'Known by',
                  optional: true,
                  cell: ({ kind, erased }) => (erased ? <Badge>erased</Badge> : KNOWN_BY[kind]),
                },
                { name: '', cell: (member) => !member.erased && <Controls {...member} /> },
              ]}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}

function Controls({ id, label, name, mergedIntoId }: Member): ReactNode {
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
      <EraseButton id={id} label={label} />
    </div>
  );
}
