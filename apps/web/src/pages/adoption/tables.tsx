import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { count, longDay, NO_FIGURE } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { useChoice, useFilter } from '../../state';
import { Card, type Column, Empty, Table, Tabs } from '../../ui';
import { type Adoption, MEANINGS, MOST_NAMES } from './query';

type Team = Adoption['teams'][number];

const STANDINGS = { NEW: 'New', LAPSED: 'Lapsed', NEVER_USED: 'Never used' };

export function Teams({ teams }: Adoption): ReactNode {
  const figure = (name: string, means: string, of: keyof Team['counts'], optional = false): Column<Team> => ({
    name,
    means,
    cell: ({ counts }) => count(counts[of]),
    numeric: true,
    optional,
  });
  return (
    <Card title="By team">
      <Table
        label="Adoption by team"
        rows={teams}
        pageSize={10}
        columns={[
          { name: 'Team', cell: ({ label }) => <span className="clip">{label}</span> },
          figure('Active', MEANINGS.active, 'activePeople'),
          {
            name: 'Seats in use',
            means: MEANINGS.seats,
            cell: ({ counts }) => `${count(counts.seatsInUse)} of ${count(counts.seats)}`,
            numeric: true,
          },
          figure('New', MEANINGS.NEW, 'newPeople', true),
          figure('Lapsed', MEANINGS.LAPSED, 'lapsedPeople', true),
          figure('Never used', MEANINGS.NEVER_USED, 'neverUsedSeats'),
        ]}
      />
      <WithheldNote shown={teams.some(({ counts }) => Object.values(counts).includes(null))} />
    </Card>
  );
}

export function People(adoption: Adoption): ReactNode {
  const { linkTo } = useFilter();
  const [standing, setStanding] = useChoice('who', STANDINGS);
  const people = adoption[standing];
  if (!people)
    return (
      <Card title="Who">
        <Empty>Aggregate-only mode names nobody.</Empty>
      </Card>
    );
  return (
    <Card
      title="Who"
      lead={MEANINGS[standing]}
      actions={<Tabs label="Who" choices={STANDINGS} value={standing} onChange={setStanding} />}
    >
      <Table
        label="Who"
        rows={people}
        pageSize={10}
        empty="Nobody."
        columns={[
          {
            name: 'Member',
            // Someone with no request has no page.
            cell: ({ key, label, lastDay }) =>
              lastDay ? (
                <Link className="clip" href={linkTo(`/members/${key}`, { member: null })}>
                  {label}
                </Link>
              ) : (
                <span className="clip">{label}</span>
              ),
          },
          {
            name: 'Last request',
            cell: ({ lastDay }) => (lastDay ? longDay(lastDay) : NO_FIGURE),
            numeric: true,
          },
        ]}
      />
      {people.length === MOST_NAMES && (
        <p className="muted small">These are the first {count(MOST_NAMES)}. Filter by team for the rest.</p>
      )}
    </Card>
  );
}

export function Versions({ clientVersions }: Adoption): ReactNode {
  return (
    <Card title="Client versions" lead="What each person last ran, the newest first.">
      <Table
        label="Client versions"
        rows={clientVersions}
        pageSize={10}
        empty="Nobody made a request on these days."
        columns={[
          {
            name: 'Client',
            cell: ({ codingAgent, version }) => (
              <span className="clip">
                {codingAgent === null
                  ? 'Versions that few people run'
                  : `${codingAgent} ${version ?? 'of an unknown version'}`}
              </span>
            ),
          },
          { name: 'People', cell: ({ people }) => count(people), numeric: true },
        ]}
      />
    </Card>
  );
}
