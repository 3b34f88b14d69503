import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, useApi } from '../api';
import { type SpendFilter, useFilter, useViewer } from '../state';
import { Notice } from '../ui';

const COVERAGE = graphql(`
  query CoverageNotice($filter: SpendFilter!) {
    org { spend(filter: $filter) {
      total { cost requests }
      coverage { findings { kind summary cost count: countOrNull } }
    } }
  }
`);

/** Below this share of the cost or of the requests, a finding is left to Data health. */
const POOR = 0.01;

/** Warns where enough is missing, or unpriced, to move the figures. */
export function CoverageNotice({ filter }: { filter: SpendFilter }): ReactNode {
  const { isOverseer } = useViewer();
  const { linkTo } = useFilter();
  const { data, failure, loading } = useApi(COVERAGE, { filter });
  if (failure && !['FORBIDDEN', 'GROUP_TOO_SMALL'].includes(failure.code))
    return (
      <Notice tone="warn" title="Whether anything is missing could not be checked">
        {failure.message}
      </Notice>
    );
  if (!data || loading) return loading && <span className="unseen" aria-busy />;

  const { total, coverage } = data.org.spend;
  const poor = coverage.findings.filter(({ kind, cost, count }) =>
    kind === 'UNPRICED_REQUESTS'
      ? count === null || Number(count) >= POOR * Number(total.requests)
      : Number(cost) > POOR * Number(total.cost),
  );
  if (poor.length === 0) return null;
  return (
    <Notice tone="warn" action={isOverseer && <Link href={linkTo('/data-health')}>See data health</Link>}>
      <b>These figures are incomplete.</b> {poor.map(({ summary }) => summary).join(' ')}
    </Notice>
  );
}
