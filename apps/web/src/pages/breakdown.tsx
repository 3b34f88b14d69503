import type { ReactNode } from 'react';
import { SpendPage } from '../parts/spend-page';
import { TopList, TopModels, TopTags, TopWork } from '../parts/top-list';
import { tabsOf, useFilter, useViewer } from '../state';

export default function Breakdown(): ReactNode {
  const { isOverseer, seesOthers } = useViewer();
  const { filter } = useFilter();
  return (
    <SpendPage title="Breakdown" filter={filter} warnsOfGaps>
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
      </div>
    </SpendPage>
  );
}
