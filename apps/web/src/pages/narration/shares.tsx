import type { ReactNode } from 'react';
import { graphql, type Schema, useApi } from '../../api';
import { percent, shortPercent } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import type { SpendFilter } from '../../state';
import { Card, Figure, Figures, Loaded, Table } from '../../ui';

const SHARES = graphql(`
  query NarrationShares($filter: SpendFilter!) {
    org { spend(filter: $filter) { total { narration {
      ofCost: ofCostOrNull ofRequests: ofRequestsOrNull ofTokens: ofTokensOrNull
      ofWeightedTokens: ofWeightedTokensOrNull ofCacheReads: ofCacheReadsOrNull
    } } } }
  }
`);
const PUBLISHED = graphql(`
  query PublishedShares($filter: SpendFilter!) {
    org { spend(filter: $filter) { narration { published { denominator population counted source share ours } } } }
  }
`);

const DENOMINATORS = {
  COST: { name: 'cost', field: 'ofCost', means: 'Of the cost at token prices.' },
  REQUESTS: { name: 'requests', field: 'ofRequests', means: 'Of the calls to a model, whatever their size.' },
  TOKENS: {
    name: 'tokens',
    field: 'ofTokens',
    means: 'Of input, output, cache reads and cache writes, added as they are.',
  },
  WEIGHTED_TOKENS: {
    name: 'weighted tokens',
    field: 'ofWeightedTokens',
    means: 'Of tokens weighted as input ×1, cache read ×0.1, cache write ×1.25 (one-hour ×2) and output ×5.',
  },
  CACHE_READS: { name: 'cache reads', field: 'ofCacheReads', means: 'Of the tokens read from the cache.' },
} as const satisfies Record<Schema<'Denominator'>, object>;

const POPULATIONS: Record<Schema<'Population'>, string> = {
  EVERYONE: 'Everyone',
  INTERACTIVE_SESSIONS: 'Interactive sessions',
  BACKGROUND_USERS: 'Users of background agents',
};

export function Shares({ filter }: { filter: SpendFilter }): ReactNode {
  const shares = useApi(SHARES, { filter });
  const published = useApi(PUBLISHED, { filter });
  const order = Object.keys(DENOMINATORS);
  return (
    <Card
      title="Beside the published figures"
      lead="Reports of narration's share differ mostly in what they divide by, and in whom they count. Tokentab has not reproduced them."
    >
      <Loaded query={shares} height={56}>
        {({ org }) => (
          <Figures>
            {Object.values(DENOMINATORS).map(({ name, field, means }) => (
              <Figure
                key={name}
                name={`Of ${name}`}
                means={`${means} Only Claude Code's requests that name a source count.`}
                value={percent(org.spend.total.narration[field])}
              />
            ))}
          </Figures>
        )}
      </Loaded>
      <Loaded query={published} height={400}>
        {({ org }) => (
          <Table
            label="Published figures"
            rows={org.spend.narration.published.toSorted(
              (a, b) => order.indexOf(a.denominator) - order.indexOf(b.denominator),
            )}
            columns={[
              { name: 'Share of', cell: ({ denominator }) => DENOMINATORS[denominator].name },
              {
                name: 'What they counted',
                cell: ({ counted, source }) => (
                  <>
                    {counted}
                    <div className="muted small">{source}</div>
                  </>
                ),
              },
              { name: 'Theirs', cell: ({ share }) => shortPercent(share), numeric: true },
              {
                name: 'Yours',
                means:
                  'On the same denominator, among those of your members or sessions that come nearest to what they counted.',
                cell: ({ ours }) => <b>{percent(ours)}</b>,
                numeric: true,
              },
              {
                name: 'Yours is among',
                cell: ({ population }) => <span className="muted">{POPULATIONS[population]}</span>,
                optional: true,
              },
            ]}
          />
        )}
      </Loaded>
      <WithheldNote shown={published.data?.org.spend.narration.published.some(({ ours }) => ours === null)} />
    </Card>
  );
}
