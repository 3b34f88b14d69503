import type { ReactNode } from 'react';
import { useApi } from '../../api';
import { count, money, plural, shortCount } from '../../format';
import { SpendPage } from '../../parts/spend-page';
import { useSteps } from '../../parts/steps';
import { WithheldNote } from '../../parts/withheld-note';
import { type SpendFilter, useFilter, useRange, useViewer } from '../../state';
import { Card, Chart, Empty, Figure, Figures, Loaded, Notice, type Series } from '../../ui';
import { ADOPTION, type Adoption, MEANINGS, MOST_NAMES } from './query';
import { People, Teams, Versions } from './tables';

const SERIES = [
  { of: 'activePeople', name: 'Active people', color: 'var(--subagent)', kind: 'bar' },
  { of: 'seatsInUse', name: 'Seats in use', color: 'var(--narration)', kind: 'line' },
  { of: 'seats', name: 'Seats paid for', color: 'var(--other)', kind: 'dashed' },
] as const;

export default function AdoptionPage(): ReactNode {
  const { filter: shared, active } = useFilter();
  const filter = { ...useRange().range, teamIds: shared.teamIds };
  return (
    <SpendPage title="Adoption" filter={filter} evenWithoutSpend>
      {active.some(({ dimension }) => dimension !== 'TEAM') && (
        <Notice>Adoption can be narrowed only by team, so this page leaves the other filters out.</Notice>
      )}
      <Report filter={filter} />
    </SpendPage>
  );
}

function Report({ filter }: { filter: SpendFilter }): ReactNode {
  const { isOverseer } = useViewer();
  const { interval, tabs, stepAt } = useSteps(filter, ['DAY', 'WEEK', 'MONTH']);
  return (
    <Loaded query={useApi(ADOPTION, { filter, interval, first: MOST_NAMES })} height={480}>
      {({
        org: {
          spend: { adoption },
        },
      }) =>
        adoption ? (
          <>
            <Card>
              <Headline {...adoption} />
              <div className="card-head divided">
                <h2>Active people against seats</h2>
                {tabs}
              </div>
              <Chart
                label="Active people against seats"
                points={adoption.trend.map(({ start, activity }) => ({
                  ...stepAt(start),
                  withheld: !activity,
                }))}
                series={SERIES.map(({ of, ...look }): Series => ({
                  ...look,
                  values: adoption.trend.map(({ activity }) => activity?.[of] ?? null),
                }))}
                format={count}
                formatTick={shortCount}
              />
              <WithheldNote
                shown={[adoption.total, ...adoption.trend.map(({ activity }) => activity)].some(
                  (counts) => !counts || counts.seatsInUse === null,
                )}
              />
            </Card>
            {isOverseer && <Teams {...adoption} />}
            <div className="pair">
              <People {...adoption} />
              <Versions {...adoption} />
            </div>
          </>
        ) : (
          <Card>
            <Empty>These days have not begun.</Empty>
          </Card>
        )
      }
    </Loaded>
  );
}

function Headline({ total, anonymous }: Adoption): ReactNode {
  return (
    <Figures>
      <Figure name="Active people" means={MEANINGS.active} value={count(total.activePeople)}>
        {anonymous ? `and ${plural(anonymous, 'anonymous installation')}` : null}
      </Figure>
      <Figure name="Seats in use" means={MEANINGS.seats} value={count(total.seatsInUse)}>
        {total.seats > 0 ? `of ${count(total.seats)} paid for` : 'The roster has no seat'}
      </Figure>
      <Figure name="New" means={MEANINGS.NEW} value={count(total.newPeople)} />
      <Figure name="Lapsed" means={MEANINGS.LAPSED} value={count(total.lapsedPeople)} />
      <Figure name="Seats never used" means={MEANINGS.NEVER_USED} value={count(total.neverUsedSeats)}>
        {total.neverUsedSeats !== 0 &&
          (total.neverUsedFees === null
            ? 'Too few people to show'
            : `${money(total.neverUsedFees)} a month in known fees`)}
      </Figure>
    </Figures>
  );
}
