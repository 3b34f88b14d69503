import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, type Schema, useApi } from '../../api';
import { count, DEFINITIONS, money, percent } from '../../format';
import {
  DIMENSIONS,
  NO_VALUE,
  type SpendFilter,
  useChoice,
  useDimensionWords,
  useFilter,
  useViewer,
} from '../../state';
import { Card, type Column, Estimate, Loaded, Table, Tabs } from '../../ui';

const BREAKDOWN = graphql(`
  query OutcomeBreakdown($filter: SpendFilter!, $by: OutcomeGrouping!, $top: Int!) {
    org { spend(filter: $filter) { outcomeBreakdown(by: $by, top: $top) { key label outcomes {
      commits pullRequests linesAdded editAcceptance costPerCommit coveredCost leftOutCost hasUnpriced
    } } } }
  }
`);

type Row = NonNullable<ResultOf<typeof BREAKDOWN>['org']['spend']['outcomeBreakdown']>[number];
type Grouping = Schema<'OutcomeGrouping'>;

const MOST = 500;

const figure = (
  name: string,
  means: string,
  cell: (outcomes: Row['outcomes']) => ReactNode,
  optional = false,
): Column<Row> => ({ name, means, cell: ({ outcomes }) => cell(outcomes), numeric: true, optional });

const FIGURES = [
  figure('Commits', DEFINITIONS.commits, ({ commits }) => count(commits)),
  figure('Pull requests', 'Those that the agent opened.', ({ pullRequests }) => count(pullRequests), true),
  figure('Lines added', DEFINITIONS.lines, ({ linesAdded }) => count(linesAdded), true),
  figure('Edits accepted', DEFINITIONS.editAcceptance, ({ editAcceptance }) => percent(editAcceptance), true),
  figure('Cost counted', DEFINITIONS.coveredCost, ({ coveredCost }) => money(coveredCost), true),
  figure('Cost per commit', DEFINITIONS.costPerCommit, ({ costPerCommit, hasUnpriced }) => (
    <>
      {costPerCommit !== null && hasUnpriced && <Estimate why={DEFINITIONS.unpriced} />}{' '}
      {money(costPerCommit)}
    </>
  )),
  figure('Left out', DEFINITIONS.leftOutCost, ({ leftOutCost }) => money(leftOutCost)),
];

interface OutcomeTableProps {
  title: string;
  choices: Partial<Record<Grouping, string>>;
  filter: SpendFilter;
}

/** In the order of their cost, and in no other: the counts are no score. */
export function OutcomeTable({ title, choices, filter }: OutcomeTableProps): ReactNode {
  const { seesPeople, org } = useViewer();
  const { linkTo } = useFilter();
  const [by, setBy] = useChoice<Grouping>('by', choices);
  const words = useDimensionWords().wordsFor(by);
  const query = useApi(BREAKDOWN, { filter, by, top: MOST });
  const name: Column<Row> = {
    name: words.title,
    // While another tab loads, the keys are still those of the last.
    cell: ({ key, label }) =>
      query.loading ? (
        <span className="clip">{label}</span>
      ) : (
        <Link className="clip" href={linkTo('/outcomes', { [DIMENSIONS[by].param]: key ?? NO_VALUE })}>
          {label}
        </Link>
      ),
  };
  return (
    <Card
      title={title}
      lead="The costliest first. Work differs, so a lower cost per commit is not a better one."
      actions={
        Object.keys(choices).length > 1 && (
          <Tabs label={title} choices={choices} value={by} onChange={setBy} />
        )
      }
    >
      <Loaded query={query} height={200}>
        {({ org: { spend } }) => (
          <>
            <Table
              label={title}
              rows={spend.outcomeBreakdown ?? []}
              pageSize={10}
              columns={[name, ...FIGURES]}
            />
            {spend.outcomeBreakdown?.length === MOST && (
              <p className="muted small">These are the {MOST} costliest.</p>
            )}
            {!seesPeople && (
              <p className="muted small">
                A row or a figure is withheld where it would point at fewer than {org.minGroupSize} people, so
                the rows may not add up to the total.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
