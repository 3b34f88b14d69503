import type { ReactNode } from 'react';
import { type ResultOf, useApi } from '../api';
import { DEFINITIONS, money, periodName } from '../format';
import { type SpendFilter, useFilter, useRange } from '../state';
import { Change, Figure, Figures, Loaded } from '../ui';
import { CashFigure, CashParts } from './cash';
import { TOTALS } from './totals';

type Total = ResultOf<typeof TOTALS>['org']['spend']['total'];

interface Headline {
  name: string;
  means: string;
  of(total: Total): { cost: string | null; ofCost?: number | null };
  onlyIfAny?: true;
}

const HEADLINES: Headline[] = [
  {
    name: 'Token-billed cost',
    means: DEFINITIONS.tokenBilled,
    of: (total) => ({ cost: total.tokenBilledCost }),
  },
  {
    name: 'Subscription value',
    means: DEFINITIONS.subscriptionValue,
    of: (total) => ({ cost: total.subscriptionValue }),
  },
  {
    name: 'Unknown billing',
    means: DEFINITIONS.unknownBilling,
    of: (total) => ({ cost: total.unknownBillingCost }),
    onlyIfAny: true,
  },
  { name: 'Overhead', means: DEFINITIONS.overhead, of: (total) => total.overhead },
  {
    name: 'Narration',
    means: `${DEFINITIONS.narration} It is part of the overhead.`,
    of: (total) => total.narration,
  },
];

/** The headline figures, each against the period before. */
export function SpendFigures({ filter }: { filter: SpendFilter }): ReactNode {
  const { before: daysBefore } = useRange();
  const { hasShares } = useFilter();
  const query = useApi(TOTALS, { filter });
  // Asked apart, since privacy may withhold one period and not the other.
  const earlier = useApi(TOTALS, { filter: { ...filter, ...daysBefore } });
  const before = earlier.loading || query.loading ? undefined : earlier.data?.org.spend.total;

  return (
    <Loaded query={query} height={110}>
      {({ org }) => (
        <>
          <Figures>
            <CashFigure filter={filter} />
            {HEADLINES.map(({ name, means, of, onlyIfAny }) => {
              const { cost, ofCost } = of(org.spend.total);
              if (onlyIfAny && cost !== null && Number(cost) === 0) return null;
              const earlierCost = before && of(before).cost;
              const hasNone = earlierCost === null || earlier.failure !== undefined;
              return (
                <Figure
                  key={name}
                  name={name}
                  means={means}
                  value={money(cost)}
                  share={hasShares ? ofCost : null}
                >
                  {cost === null ? (
                    'Too few people to show'
                  ) : earlierCost ? (
                    <Change now={cost} before={earlierCost} />
                  ) : (
                    <span aria-busy={!hasNone}>{hasNone ? 'No comparison' : '\u00a0'}</span>
                  )}
                </Figure>
              );
            })}
          </Figures>
          <div className="muted small">
            <CashParts filter={filter} />
            <p>Compared with {periodName(daysBefore)}.</p>
          </div>
        </>
      )}
    </Loaded>
  );
}
