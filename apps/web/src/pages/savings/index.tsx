import type { ReactNode } from 'react';
import { SpendPage } from '../../parts/spend-page';
import { useFilter } from '../../state';
import { BeforeAndAfter } from './before-and-after';
import { Opportunities } from './opportunities';

export default function Savings(): ReactNode {
  const { filter } = useFilter();
  return (
    <SpendPage title="Savings" filter={filter} warnsOfGaps evenWithoutSpend>
      <Opportunities filter={filter} />
      <BeforeAndAfter filter={filter} />
    </SpendPage>
  );
}
