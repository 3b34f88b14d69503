import type { ReactNode } from 'react';
import { useApi } from '../../api';
import { OutcomeCard, OUTCOMES } from '../../parts/outcome-figures';
import { SpendPage } from '../../parts/spend-page';
import { useFilter, useViewer } from '../../state';
import { OutcomeTable } from './table';
import { OutcomeTrend } from './trend';

export default function Outcomes(): ReactNode {
  const { isOverseer } = useViewer();
  const { filter } = useFilter();
  const hasCounts = Boolean(useApi(OUTCOMES, { filter }).data?.org.spend.outcomes?.commits);
  return (
    <SpendPage title="Outcomes" filter={filter} warnsOfGaps evenWithoutSpend>
      <OutcomeCard filter={filter}>
        <OutcomeTrend filter={filter} />
      </OutcomeCard>
      {hasCounts && isOverseer && (
        <OutcomeTable
          title="By team"
          choices={{ TEAM: 'Teams', COST_CENTER: 'Cost centres' }}
          filter={filter}
        />
      )}
      {hasCounts && (
        <OutcomeTable title="By repository" choices={{ REPOSITORY: 'Repositories' }} filter={filter} />
      )}
    </SpendPage>
  );
}
