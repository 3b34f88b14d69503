import type { ReactNode } from 'react';
import { useRoute } from 'wouter';
import { isDay, monthAround, monthName } from '../../format';
import { useParam, useViewer } from '../../state';
import { Button } from '../../ui';

/** The month in the address, as YYYY-MM, or else this one. Bills are for the one before. */
export function useMonth(): { month: string; isOver: boolean; setMonth(month: string): void } {
  const thisMonth = useViewer().org.today.slice(0, 7);
  const [text, setMonth] = useParam('month');
  const [isBills] = useRoute('/statements/invoice');
  const month = isDay(`${text}-01`) ? text : monthAround(thisMonth, isBills ? -1 : 0).from.slice(0, 7);
  return { month, isOver: month < thisMonth, setMonth };
}

export function MonthStepper(): ReactNode {
  const { month, isOver, setMonth } = useMonth();
  const step = (months: number): void => setMonth(monthAround(month, months).from.slice(0, 7));
  return (
    <div className="row">
      <Button icon="left" aria-label="The month before" onClick={() => step(-1)} />
      <Button icon="right" aria-label="The month after" disabled={!isOver} onClick={() => step(1)} />
      <h2>{monthName(month)}</h2>
    </div>
  );
}
