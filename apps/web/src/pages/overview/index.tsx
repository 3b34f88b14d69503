import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { csvLink } from '../../api';
import { BudgetSummary } from '../../parts/budget-summary';
import { SpendFigures } from '../../parts/spend-figures';
import { SpendPage } from '../../parts/spend-page';
import { SpendTrend } from '../../parts/spend-trend';
import { TopList, TopModels, TopTags, TopWork } from '../../parts/top-list';
import { tabsOf, useFilter, useRange, useViewer } from '../../state';
import { Card, DownloadLink } from '../../ui';
import { CashOutlook } from './cash-outlook';
import { Movement } from './movement';

export default function Overview(): ReactNode {
  const { org, isAdmin, isOverseer, seesOthers } = useViewer();
  const { filter } = useFilter();
  const { before } = useRange();
  const csv = csvLink('reports/overview', { ...filter, againstFrom: before.from, againstTo: before.to });
  if (isAdmin && !org.hasRequests) return <Redirect to="/connect" replace />;
  return (
    <SpendPage
      title="Overview"
      filter={filter}
      actions={<DownloadLink href={csv}>CSV</DownloadLink>}
      warnsOfGaps
    >
      <Card>
        <SpendFigures filter={filter} />
        <SpendTrend filter={filter} />
      </Card>
      <div className="pair">
        {seesOthers && (
          <TopList title="Members" param="people" choices={{ MEMBER: 'Members' }} filter={filter} />
        )}
        {isOverseer && (
          <TopList title="Teams and keys" param="groups" choices={tabsOf('groups')} filter={filter} />
        )}
        <TopModels filter={filter} />
        <TopWork filter={filter} />
        <TopTags filter={filter} />
        <Movement filter={filter} />
        <BudgetSummary />
        {isOverseer && <CashOutlook />}
      </div>
    </SpendPage>
  );
}
