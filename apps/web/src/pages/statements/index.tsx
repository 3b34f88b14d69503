import type { ReactNode } from 'react';
import { useViewer } from '../../state';
import { Page, SubPages } from '../../ui';
import { Bills } from './bills';
import { SeatAdvice } from './seat-advice';
import { Statement } from './statement';

export default function Statements(): ReactNode {
  const { isOverseer, team } = useViewer();
  return (
    <Page title="Statements" lead={team && `Team ${team.name}`}>
      <SubPages
        label="Statements"
        keep={['month']}
        pages={[
          { path: '/statements', name: 'Statement', Content: Statement },
          isOverseer && { path: '/statements/invoice', name: 'Bills', Content: Bills },
          isOverseer && { path: '/statements/seats', name: 'Seat advice', Content: SeatAdvice },
        ]}
      />
    </Page>
  );
}
