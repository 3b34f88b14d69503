import './members.css';
import { type ReactNode, useState } from 'react';
import { type ResultOf, useApi } from '../../../api';
import { NO_FIGURE } from '../../../format';
import { useSearchBox } from '../../../parts/search-box';
import { useChoice, useViewer } from '../../../state';
import { Badge, Card, Loaded, Table, Tabs } from '../../../ui';
import { MemberControls } from './controls';
import { type Group, GROUPS, isSelectable, KNOWN_BY, type Member, MEMBERS, withGroups } from './member';
import { SelectionBar } from './selection-bar';

export function MemberList(): ReactNode {
  const [searchBox, matches] = useSearchBox('Find a member');
  const [group, setGroup] = useChoice<Group>('kind', GROUPS);
  const isWanted = (member: Member): boolean =>
    (group === 'ALL' || member.group === group) && matches(member.label, member.name);
  return (
    <Card
      title="Members"
      lead="Everyone whom the telemetry or the roster names. Merge those who are one person, and their history follows."
      actions={
        <>
          <Tabs label="Kind" choices={GROUPS} value={group} onChange={setGroup} />
          {searchBox}
        </>
      }
    >
      <Loaded query={useApi(MEMBERS, {})} height={320}>
        {({ org }) => (
          <MemberTable members={withGroups(org.members)} roster={org.roster} isWanted={isWanted} />
        )}
      </Loaded>
    </Card>
  );
}

interface MemberTableProps {
  members: Member[];
  roster: ResultOf<typeof MEMBERS>['org']['roster'];
  isWanted(member: Member): boolean;
}

function MemberTable({ members, roster, isWanted }: MemberTableProps): ReactNode {
  const { today } = useViewer().org;
  // It outlasts a search, so that several searches can add up to one selection.
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const toggle = (id: string): void =>
    setTicked(new Set(ticked.has(id) ? [...ticked].filter((other) => other !== id) : [...ticked, id]));
  const found = members.filter(isWanted);
  const labels = new Map(members.map(({ id, label }) => [id, label]));
  const places = new Map(
    roster.map(({ member, periods }) => [
      member.id,
      periods.find(({ from, to }) => (from ?? today) <= today && today <= (to ?? today)),
    ]),
  );
  return (
    <>
      <SelectionBar
        matching={found.filter(isSelectable)}
        selected={members.filter((member) => ticked.has(member.id) && isSelectable(member))}
        onSelect={(selected) => setTicked(new Set(selected.map(({ id }) => id)))}
      />
      <Table
        label="Members"
        rows={found}
        rowKey={({ id }) => id}
        empty="There is nobody to show."
        columns={[
          {
            name: 'Member',
            cell: (member) => (
              <div className="member-row">
                {isSelectable(member) && (
                  <input
                    type="checkbox"
                    aria-label={`Select ${member.label}`}
                    checked={ticked.has(member.id)}
                    onChange={() => toggle(member.id)}
                  />
                )}
                <MemberName {...member} countsAs={labels.get(member.mergedIntoId ?? '')} />
              </div>
            ),
          },
          {
            name: 'Known by',
            optional: true,
            cell: ({ kind, erased }) => (erased ? <Badge>erased</Badge> : KNOWN_BY[kind]),
          },
          {
            name: 'Team',
            means:
              "Today's team and cost centre in the roster. Where it has none, those that a client sends count.",
            optional: true,
            cell: ({ id }) =>
              [places.get(id)?.team, places.get(id)?.costCenter].filter(Boolean).join(' · ') || NO_FIGURE,
          },
          { name: '', cell: (member) => !member.erased && <MemberControls {...member} /> },
        ]}
      />
    </>
  );
}

function MemberName({ label, name, kind, countsAs }: Member & { countsAs: string | undefined }): ReactNode {
  return (
    <div>
      <div className="row">
        <span className="clip">{label}</span>
        {kind === 'WORKLOAD' && <Badge>workload</Badge>}
      </div>
      {name && name !== label && <p className="muted small">{name}</p>}
      {countsAs && <p className="muted small">Counts as {countsAs}</p>}
    </div>
  );
}
