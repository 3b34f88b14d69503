import { OVERHEAD_CATEGORIES } from '@tokentab/dimensions';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type Schema, useApi } from '../../api';
import { DEFINITIONS, money, percent } from '../../format';
import { SpendPage } from '../../parts/spend-page';
import { WithheldNote } from '../../parts/withheld-note';
import { type SpendFilter, useFilter, useViewer } from '../../state';
import { Badge, Card, Loaded, Notice, Table } from '../../ui';

const SOURCES = graphql(`
  query SourcesByVersion($some: SpendFilter!, $all: SpendFilter!) {
    org {
      some: spend(filter: $some) { crossBreakdown(first: SOURCE, second: CLIENT_VERSION, top: 1000) {
        rows { first { label } second { key label } spend { cost } }
        other { requests cost }
      } }
      all: spend(filter: $all) { breakdown(by: CLIENT_VERSION, top: 20000) { rows { key spend { cost } } } }
    }
  }
`);

const byVersion = new Intl.Collator('en', { numeric: true }).compare;

export default function Overhead(): ReactNode {
  const { isOverseer, isAdmin } = useViewer();
  const { filter: shared, hasShares, linkTo } = useFilter();
  const filter = { ...shared, categories: undefined, sources: undefined };
  return (
    <SpendPage title="Overhead" filter={filter} warnsOfGaps>
      {!hasShares && (
        <Notice>A share is of every category and source, so this page leaves those filters out.</Notice>
      )}
      <Sources
        title="Unclassified sources"
        lead="Calls with no category, each as a share of its version's cost. One that only the newest versions make will grow as the rest upgrade."
        actions={
          isOverseer && (
            <Link href={linkTo('/data-health')}>{isAdmin ? 'Give a source a category' : 'Data health'}</Link>
          )
        }
        filter={filter}
        categories={['OTHER']}
        empty="Every source that was named has a category."
        warns
      />
      <Sources
        title="Known overhead"
        lead="Requests that the client makes by itself, each as a share of its version's cost. The newest version comes first."
        filter={filter}
        categories={[...OVERHEAD_CATEGORIES]}
        empty="No request on these days was overhead."
      />
    </SpendPage>
  );
}

interface SourcesProps extends ComponentProps<typeof Card> {
  title: string;
  filter: SpendFilter;
  categories: Schema<'Category'>[];
  empty: string;
  warns?: boolean;
}

function Sources({ filter, categories, empty, warns, ...card }: SourcesProps): ReactNode {
  const query = useApi(SOURCES, { some: { ...filter, categories }, all: filter });
  return (
    <Card {...card}>
      <Loaded query={query}>
        {({ org: { some, all } }) => {
          const { rows, other } = some.crossBreakdown;
          const wholes = new Map(all.breakdown.rows.map(({ key, spend }) => [key, Number(spend.cost)]));
          const hasRest = other.requests !== '0';
          const shareOf = ({ second, spend }: (typeof rows)[number]): string => {
            const whole = wholes.get(second.key);
            return percent(whole ? Number(spend.cost) / whole : null);
          };
          return (
            <>
              {(rows.length > 0 || !hasRest) && (
                <Table
                  label={card.title}
                  rows={rows.toSorted((a, b) => byVersion(b.second.key ?? '', a.second.key ?? ''))}
                  pageSize={20}
                  empty={empty}
                  columns={[
                    { name: 'Version', cell: ({ second }) => second.label },
                    { name: 'Source', cell: ({ first }) => <code className="clip">{first.label}</code> },
                    {
                      name: 'Cost',
                      means: DEFINITIONS.cost,
                      cell: ({ spend }) => money(spend.cost),
                      numeric: true,
                    },
                    {
                      name: 'Share',
                      means: "Of all that this version's requests cost on these days.",
                      cell: (row) => (warns ? <Badge tone="warn">{shareOf(row)}</Badge> : shareOf(row)),
                      numeric: true,
                    },
                  ]}
                />
              )}
              {hasRest && (
                <p className="muted small">{money(other.cost)} is not shown by source and version.</p>
              )}
              <WithheldNote shown={hasRest} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
