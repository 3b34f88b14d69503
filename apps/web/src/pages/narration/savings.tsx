import type { ReactNode } from 'react';
import { graphql, type Schema, useApi } from '../../api';
import { DEFINITIONS, money } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import type { SpendFilter } from '../../state';
import { Card, Estimate, Loaded, Table } from '../../ui';

const SAVINGS = graphql(`
  query Savings($filter: SpendFilter!) {
    org { spend(filter: $filter) { savings {
      remedy estimated assumptions
      cash: cashOrNull subscriptionValue: subscriptionValueOrNull unknownBilling: unknownBillingOrNull
    } } }
  }
`);

const REMEDIES: Record<Schema<'Remedy'>, string> = {
  DISABLE_NARRATION: 'No narration',
  SHORT_NOTES_NARRATION: 'Short notes',
  DISABLE_SUGGESTIONS: 'No suggestions',
};

export function Savings({ filter }: { filter: SpendFilter }): ReactNode {
  const query = useApi(SAVINGS, { filter });
  return (
    <Card
      title="What a change would have saved"
      lead="The two for narration are alternatives, so they don't add up."
    >
      <Loaded query={query}>
        {({
          org: {
            spend: { savings },
          },
        }) => (
          <Table
            label="Savings"
            rows={savings}
            columns={[
              {
                name: 'Change',
                cell: ({ remedy, estimated, assumptions }) => (
                  <>
                    {REMEDIES[remedy]} {estimated && <Estimate why={assumptions.join(' ')} />}
                  </>
                ),
              },
              {
                name: 'Token-billed',
                means: DEFINITIONS.tokenBilled,
                cell: ({ cash }) => money(cash),
                numeric: true,
              },
              {
                name: 'Subscription value',
                means: DEFINITIONS.subscriptionValue,
                cell: ({ subscriptionValue }) => money(subscriptionValue),
                numeric: true,
              },
              savings.some(({ unknownBilling }) => Number(unknownBilling) > 0) && {
                name: 'Unknown',
                means: DEFINITIONS.unknownBilling,
                cell: ({ unknownBilling }) => money(unknownBilling),
                numeric: true,
              },
            ]}
          />
        )}
      </Loaded>
      <WithheldNote
        shown={query.data?.org.spend.savings.some(
          ({ cash, subscriptionValue }) => !cash || !subscriptionValue,
        )}
      />
    </Card>
  );
}
