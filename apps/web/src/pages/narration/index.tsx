import type { ReactNode } from 'react';
import { Advice } from '../../parts/advice';
import { SpendPage } from '../../parts/spend-page';
import { useFilter, useViewer } from '../../state';
import { Card, Notice } from '../../ui';
import { ByRunLength } from './by-run-length';
import { ByVersion } from './by-version';
import { NarrationFigures, WeeklyShare } from './headline';
import { Shares } from './shares';
import { Spread } from './spread';

export default function Narration(): ReactNode {
  const { seesPeople, member } = useViewer();
  const { filter: shared, hasShares } = useFilter();
  const filter = { ...shared, categories: undefined, sources: undefined };
  return (
    <SpendPage title="Narration" filter={filter} warnsOfGaps>
      {!hasShares && (
        <Notice>
          Narration's share is of every category and source, so this page leaves those filters out.
        </Notice>
      )}
      <Card>
        <NarrationFigures filter={filter} />
        <WeeklyShare filter={filter} />
      </Card>
      <div className="pair">
        <ByVersion filter={filter} />
        <ByRunLength filter={filter} />
        <Spread filter={filter} />
      </div>
      {seesPeople ? (
        <Advice filter={filter} />
      ) : (
        member && <Advice filter={{ ...filter, memberIds: [member.id] }} title="Advice for you" forOne />
      )}
      <Shares filter={filter} />
    </SpendPage>
  );
}
