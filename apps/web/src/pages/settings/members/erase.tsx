import type { ReactNode } from 'react';
import {
  askOnce,
  confirmPreview,
  graphql,
  mutate,
  type Query,
  reloadAll,
  type ResultOf,
  type Schema,
  useApi,
} from '../../../api';
import { count, words } from '../../../format';
import { DialogButton, Facts, Form, Loaded, Notice } from '../../../ui';

const ERASE = graphql(`
  mutation EraseMember($id: ID!) { eraseMember(id: $id) { id } }
`);
const PREVIEW = graphql(`
  query ErasurePreview($id: ID!) {
    org { erasurePreview(memberId: $id) { members { label } keys { name } tagValues leftovers { kind name renamable } } }
  }
`);

/** Those that don't name themselves. */
const KINDS: Partial<Record<Schema<'NamedThing'>, string>> = {
  COST_CENTER: 'Cost centre',
  ACCOUNT: 'Vendor account on the Bills page',
  CHARGE: 'Charge on the Bills page',
};

export function EraseButton({ id, label }: { id: string; label: string }): ReactNode {
  return (
    <DialogButton label="Erase" title={`Erase ${label}`} kind="plain">
      {(close) => <EraseForm id={id} close={close} />}
    </DialogButton>
  );
}

function EraseForm({ id, close }: { id: string; close(): void }): ReactNode {
  const preview = useApi(PREVIEW, { id });
  const erase = async (): Promise<void> => {
    const { data } = await askOnce(PREVIEW, { id });
    void reloadAll();
    confirmPreview(preview.data?.org.erasurePreview.members, data.org.erasurePreview.members);
    await mutate(ERASE, { id }).then(close);
  };
  return (
    <Form submit="Erase" danger onSubmit={erase} onCancel={close}>
      <p>
        This removes their emails, ids and names, for good. Their totals stay, without a name. It doesn't end
        a seat in the roster.
      </p>
      <Preview query={preview} />
    </Form>
  );
}

function Preview({ query }: { query: Query<ResultOf<typeof PREVIEW>> }): ReactNode {
  return (
    <Loaded query={query} height={60}>
      {({ org }) => {
        const { members, keys, tagValues, leftovers } = org.erasurePreview;
        return (
          <>
            <Facts
              facts={[
                ['Erased together', members.map(({ label }) => label).join(', ')],
                ['Keys that are revoked', keys.map(({ name }) => name).join(', ') || 'None'],
                ['Tag values that are erased', tagValues > 0 ? count(tagValues) : 'None'],
              ]}
            />
            {leftovers.length > 0 && (
              <Notice tone="warn" title="These names may mention them, and are left as they are">
                {leftovers.map(({ kind, name, renamable }, index) => (
                  <p key={index}>
                    {KINDS[kind] ?? words(kind)}: {name}. {renamable ? 'Rename it.' : "It can't be renamed."}
                  </p>
                ))}
              </Notice>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
