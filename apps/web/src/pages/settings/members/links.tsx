import { type ReactNode, useState } from 'react';
import { graphql, mutate, type ResultOf } from '../../../api';
import { DEFINITIONS, money, plural } from '../../../format';
import { ActionButton, Card, type Column, ConfirmButton, FormButton, SearchBox, Table } from '../../../ui';

export const LINKS = graphql(`
  query InstallationLinks {
    org { installationLinks { id installationId active member { label } offered { id } offeredCost } }
  }
`);
const ACCEPT = graphql(`
  mutation AcceptLinkOffers($ids: [ID!]!) { acceptLinkOffers(ids: $ids) }
`);
const UNDO = graphql(`
  mutation UndoLink($id: ID!) { undoLink(id: $id) }
`);

type Link = ResultOf<typeof LINKS>['org']['installationLinks'][number];

const PAGE_SIZE = 10;

const PERSON: Column<Link> = {
  name: 'Person',
  cell: ({ member, installationId, active }) => (
    <>
      <span className="clip">{member.label}</span>
      <span className="note clip">Installation {installationId}</span>
      {!active && <span className="note">Ended by a second name</span>}
    </>
  ),
};

/** By their ids, so that an offer which came since the page was drawn is not accepted unseen. */
const accept = (links: Link[]): Promise<unknown> => mutate(ACCEPT, { ids: links.map(({ id }) => id) });

export function OfferedLinks({ links }: { links: Link[] }): ReactNode {
  if (links.length === 0) return null;
  return (
    <Card
      title="Offered links"
      lead="Each of these installations has since named one person. Accept, and what it sent before is theirs too."
      actions={
        links.length > 1 && (
          <FormButton
            label="Accept all"
            title={`Accept ${plural(links.length, 'link')}`}
            onSubmit={() => accept(links)}
          >
            <p>
              What each installation sent before it named its person becomes theirs. You can undo each link.
            </p>
          </FormButton>
        )
      }
    >
      <Table
        label="Offered links"
        rows={links}
        rowKey={({ id }) => id}
        pageSize={PAGE_SIZE}
        columns={[
          PERSON,
          {
            name: 'Earlier cost',
            means: DEFINITIONS.cost,
            numeric: true,
            cell: ({ offeredCost }) => money(offeredCost),
          },
          {
            name: '',
            cell: (link) => (
              <div className="row">
                <ActionButton label="Accept" act={() => accept([link])} />
                <UndoButton {...link} />
              </div>
            ),
          },
        ]}
      />
    </Card>
  );
}

/** The links that have nothing more to offer. */
export function Links({ links }: { links: Link[] }): ReactNode {
  const [search, setSearch] = useState('');
  if (links.length === 0) return null;
  const wanted = search.trim().toLowerCase();
  return (
    <Card
      title="Linked installations"
      lead="What one of these sends without a name belongs to its person."
      actions={
        (links.length > PAGE_SIZE || search) && (
          <SearchBox label="Find a link" value={search} onChange={setSearch} />
        )
      }
    >
      <Table
        label="Linked installations"
        rows={links.filter(({ member, installationId }) =>
          `${member.label} ${installationId}`.toLowerCase().includes(wanted),
        )}
        rowKey={({ id }) => id}
        pageSize={PAGE_SIZE}
        empty="No link has that person or installation."
        columns={[PERSON, { name: '', cell: (link) => <UndoButton {...link} /> }]}
      />
    </Card>
  );
}

function UndoButton({ id, member }: Link): ReactNode {
  return (
    <ConfirmButton
      label="Undo"
      title={`Undo the link to ${member.label}`}
      onSubmit={() => mutate(UNDO, { id })}
    >
      <p>
        All that the installation sent without a name goes back to it, accepted history too. It is never
        linked again.
      </p>
    </ConfirmButton>
  );
}
