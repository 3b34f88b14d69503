import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi, type Warning } from '../api';
import {
  type Dimension,
  DIMENSIONS,
  type SpendFilter,
  useDimensionWords,
  useFilter,
  useFilterNames,
  useRange,
  useViewer,
} from '../state';
import { Button, Card, Empty } from '../ui';
import { CASH } from './cash';
import { SpendFigures } from './spend-figures';
import { TOTALS } from './totals';

// The reasons why a page has no spend to show.

export function NothingYet(): ReactNode {
  const { isAdmin } = useViewer();
  return (
    <Card>
      <Empty
        title="No telemetry yet"
        action={
          isAdmin && (
            <Link className="button primary" href="/connect">
              Connect clients
            </Link>
          )
        }
      >
        Figures appear here with the first request.
        {!isAdmin && ' An admin has the settings that make a client send them.'}
      </Empty>
    </Card>
  );
}

/** `warnings` are those of the query that found nothing. */
export function NothingHere({ filter, warnings }: { filter: SpendFilter; warnings: Warning[] }): ReactNode {
  const { active } = useFilter();
  const names = useFilterNames();
  const earlier = useApi(TOTALS, { filter: { ...filter, ...useRange().before } });
  // Seats and charges cost money without a request.
  const hasCash = Boolean(Number(useApi(CASH, { filter }).data?.org.spend.cash?.cash));
  const unnamed = [...names].find(([, name]) => name === null)?.[0];
  if (unnamed) return <NoSuchValue dimension={unnamed} />;

  const aboutNames = warnings.filter(({ field }) => !field?.endsWith('Ids'));
  return (
    <Card>
      {(hasCash || Number(earlier.data?.org.spend.total.requests) > 0) && <SpendFigures filter={filter} />}
      <Empty title="No requests" action={<Widen />}>
        Nothing was counted on these days{active.length > 0 && ' under these filters'}.
        {aboutNames.map(({ message }) => ` ${message}`)}
      </Empty>
    </Card>
  );
}

export function NoSuchValue({ dimension }: { dimension: Dimension }): ReactNode {
  const { isOverseer, seesPeople } = useViewer();
  const { one, anyOne } = useDimensionWords().wordsFor(dimension);
  const mayBeHidden = DIMENSIONS[dimension].takes === 'id' && !(isOverseer && seesPeople);
  return (
    <Card>
      <Empty title={mayBeHidden ? 'Not open to you' : `No such ${one}`} action={<Widen />}>
        This address is filtered to {anyOne}{' '}
        {mayBeHidden ? "whose figures you can't see" : "that doesn't exist"}.
      </Empty>
    </Card>
  );
}

export function TooFewPeople(): ReactNode {
  const { org, member } = useViewer();
  const ownPage = member && (
    <Link className="button" href={`/members/${member.id}`}>
      See your own figures
    </Link>
  );
  return (
    <Card>
      <Empty
        title="Too few people to show"
        action={
          <div className="row">
            <Widen />
            {ownPage}
          </div>
        }
      >
        This organisation shows a figure only where it covers at least {org.minGroupSize} people, and where it
        leaves out as many or none, so that it says nothing about any one of them.
      </Empty>
    </Card>
  );
}

function Widen(): ReactNode {
  const { active, clearFilters } = useFilter();
  const { preset, setRange } = useRange();
  if (active.length > 0) return <Button onClick={clearFilters}>Clear the filters</Button>;
  return preset !== '12m' && <Button onClick={() => setRange('12m')}>Show the last 12 months</Button>;
}
