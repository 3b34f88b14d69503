import './pointers.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useFilter, useViewer } from '../../state';
import { Card } from '../../ui';

/** Links alone, since ranking the savings reads several times as much as the rest of the overview. */
export function Pointers(): ReactNode {
  const { role } = useViewer();
  const { linkTo } = useFilter();
  const pointer = (path: string, name: string, text: string): ReactNode => (
    <li>
      <Link href={linkTo(path)}>{name}</Link>
      <p className="muted small">{text}</p>
    </li>
  );
  return (
    <Card title="What to change">
      <ul className="pointers">
        {pointer('/savings', 'Ranked savings', 'Each step, the most cash first.')}
        {pointer('/narration', 'Narration', 'What status lines cost, and the remedy.')}
        {pointer('/savings/overhead', 'Hidden calls', 'What each client version adds by itself.')}
        {role !== 'MEMBER' &&
          pointer('/adoption', 'Unused seats', 'Who is active, against the seats paid for.')}
      </ul>
    </Card>
  );
}
