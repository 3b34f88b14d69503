import type { ReactNode } from 'react';
import { Link, Redirect, useSearchParams } from 'wouter';
import { csvLink } from '../../api';
import { BudgetSummary } from '../../parts/budget-summary';
import { OutcomeCard } from '../../parts/outcome-figures';
import { SpendFigures } from '../../parts/spend-figures';
import { SpendPage } from '../../parts/spend-page';
import { SpendTrend } from '../../parts/spend-trend';
import { TopList } from '../../parts/top-list';
import { useFilter, useRange, useViewer } from '../../state';
import { Card, DownloadLink } from '../../ui';
import { CashOutlook } from './cash-outlook';
import { Movement } from './movement';
import { Pointers } from './pointers';

/** Addresses that people have shared name these lists on the overview. */
const BREAKDOWN_LISTS = ['people', 'groups', 'tools', 'work', 'tags'];

export default function Overview(): ReactNode {
  const { org, isAdmin, isOverseer, seesOthers } = useViewer();
  const { filter, linkTo } = useFilter();
  const { before } = useRange();
  const [params] = useSearchParams();
  const csv = csvLink('reports/overview', { ...filter, againstFrom: before.from, againstTo: before.to });
  if (isAdmin && !org.hasRequests) return <Redirect to="/connect" replace />;
  if (BREAKDOWN_LISTS.some((list) => params.has(list) || params.get('more') === list))
    return <Redirect to={`/breakdown?${params}`} replace />;
  return (
    <SpendPage
      title="Overview"
      filter={filter}
      actions={<DownloadLink href={csv}>CSV</DownloadLink>}
      warnsOfGaps
    >
      <Card title="What we paid">
        <SpendFigures filter={filter} />
        {isOverseer && <CashOutlook />}
        <SpendTrend filter={filter} />
      </Card>
      <OutcomeCard
        title="What we got"
        filter={filter}
        actions={<Link href={linkTo('/outcomes')}>Details</Link>}
      />
      <Pointers />
      <div className="pair">
        <TopList
          title="Where it went"
          param="where"
          choices={{
            ...(seesOthers && { MEMBER: 'Members' }),
            ...(isOverseer && { TEAM: 'Teams' }),
            MODEL: 'Models',
          }}
          filter={filter}
          link={<Link href={linkTo('/breakdown')}>All lists</Link>}
        />
        <Movement filter={filter} />
      </div>
      <BudgetSummary />
    </SpendPage>
  );
}
