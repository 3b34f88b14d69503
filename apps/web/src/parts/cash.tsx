import { Fragment, type ReactNode } from 'react';
import { graphql, useApi } from '../api';
import { CASH_PARTS, DEFINITIONS, money } from '../format';
import { type SpendFilter, useRange, useViewer } from '../state';
import { Change, Figure, Problem, Term } from '../ui';

/** Apart from the totals, since it works out a statement for each month, and no other figure should wait for that. */
export const CASH = graphql(`
  query Cash($filter: SpendFilter!) {
    org { spend(filter: $filter) { cash {
      isSpread cash: cashOrNull seatFee: seatFeeOrNull tokenBilled: tokenBilledOrNull otherCharges: otherChargesOrNull
      seatBillDifference: seatBillDifferenceOrNull tokenBillDifference: tokenBillDifferenceOrNull
    } } }
  }
`);

const SPREAD =
  "These days are part of a month, so that month's bills and charges are spread evenly over its days.";

/** What vendors charge for the days, against the period before. */
export function CashFigure({ filter }: { filter: SpendFilter }): ReactNode {
  const query = useApi(CASH, { filter });
  const earlier = useApi(CASH, { filter: { ...filter, ...useRange().before } });
  // The other figures may have moved on to new days already.
  const cash = query.loading ? undefined : query.data?.org.spend.cash;
  const before = earlier.data?.org.spend.cash?.cash;

  const note = (): ReactNode => {
    if (query.loading || (cash?.cash && earlier.loading)) return <span aria-busy>{'\u00a0'}</span>;
    if (cash?.cash === null || query.failure?.code === 'GROUP_TOO_SMALL') return 'Too few people to show';
    if (!cash) return 'Not known for this view';
    return before ? <Change now={cash.cash} before={before} /> : 'No comparison';
  };
  return (
    <Figure
      name="Cash"
      means={DEFINITIONS.cash}
      value={query.loading ? '…' : money(cash?.cash)}
      estimate={cash?.isSpread && SPREAD}
    >
      {note()}
    </Figure>
  );
}

/** The sum that the cash is, or why there is none. */
export function CashParts({ filter }: { filter: SpendFilter }): ReactNode {
  const { seesPeople } = useViewer();
  const { data, loading, failure, reload } = useApi(CASH, { filter });
  if (failure && !data && failure.code !== 'GROUP_TOO_SMALL')
    return <Problem failure={failure} retry={reload} />;
  const cash = loading ? undefined : data?.org.spend.cash;
  if (cash === undefined) return <p>{'\u00a0'}</p>;
  if (cash === null)
    return (
      <p>
        Cash has seats and bills in it, so it is known for up to 400 days, and{' '}
        {seesPeople
          ? 'under no filter but member, team, cost centre and vendor'
          : 'in aggregate-only mode under no filter'}
        .
      </p>
    );
  return (
    <p data-cash-parts>
      Cash is {cash.isSpread && 'about '}
      {CASH_PARTS.filter(({ key, onlyIfAny }) => !onlyIfAny || cash[key] !== '0.00').map(
        ({ key, name }, index) => (
          <Fragment key={key}>
            {index > 0 && ' + '}
            <Term means={DEFINITIONS[key]}>{name.toLowerCase()}</Term> <b>{money(cash[key])}</b>
          </Fragment>
        ),
      )}
      .
    </p>
  );
}
