import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../../api';
import { money } from '../../format';
import { Loaded, Term } from '../../ui';

const OUTLOOK = graphql(`
  query CashOutlook {
    org {
      month: cashOutlook(period: MONTH) { spent forecast }
      quarter: cashOutlook(period: QUARTER) { spent forecast }
    }
  }
`);

const FORECAST =
  "At the period's end: the seats and charges to come, and token-billed cost from each weekday's mean over the last four weeks.";

/** It is the whole organisation's and about today's periods, whatever the page shows. */
export function CashOutlook(): ReactNode {
  return (
    <Loaded query={useApi(OUTLOOK, {})} height={20}>
      {({ org: { month, quarter } }) => (
        <p className="muted small" data-cash-outlook>
          <Term means={FORECAST}>Forecast</Term> of the organisation's cash:{' '}
          <Outlook period="month" {...month} />, and <Outlook period="quarter" {...quarter} />.
        </p>
      )}
    </Loaded>
  );
}

type OutlookProps = ResultOf<typeof OUTLOOK>['org']['month'] & { period: string };

function Outlook({ period, spent, forecast }: OutlookProps): ReactNode {
  if (spent === null) return `not shown this ${period}, for privacy`;
  return (
    <>
      {forecast === null ? 'too little history' : <b>{money(forecast)}</b>} this {period} ({money(spent)} so
      far)
    </>
  );
}
