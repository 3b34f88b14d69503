import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../../api';
import { dayRange, money } from '../../format';
import { Card, Estimate, Figure, Figures, Loaded } from '../../ui';

const OUTLOOK = graphql(`
  query CashOutlook {
    org {
      month: cashOutlook(period: MONTH) { from to spent forecast }
      quarter: cashOutlook(period: QUARTER) { from to spent forecast }
    }
  }
`);

const FORECAST =
  "At the period's end: the seats and charges to come, and token-billed cost from each weekday's mean over the last four weeks.";

export function CashOutlook(): ReactNode {
  return (
    <Card title="Where cash is heading" lead="The whole organisation's, with or without a budget.">
      <Loaded query={useApi(OUTLOOK, {})} height={90}>
        {({ org: { month, quarter } }) => (
          <Figures>
            <Outlook name="This month so far" {...month} />
            <Outlook name="This quarter so far" {...quarter} />
          </Figures>
        )}
      </Loaded>
    </Card>
  );
}

type OutlookProps = ResultOf<typeof OUTLOOK>['org']['month'] & { name: string };

function Outlook({ name, spent, forecast, ...days }: OutlookProps): ReactNode {
  return (
    <Figure
      name={name}
      means={`Token-billed cost, with seats and other charges day by day, in ${dayRange(days)}.`}
      value={money(spent)}
    >
      {spent === null ? (
        'Not shown, for privacy'
      ) : forecast === null ? (
        'Too little history for a forecast'
      ) : (
        <>
          {money(forecast)} <Estimate word="forecast" why={FORECAST} />
        </>
      )}
    </Figure>
  );
}
