import type { ReactNode } from 'react';
import type { Schema } from '../api';
import {
  addDays,
  type Day,
  type DayRange,
  dayRange,
  daysIn,
  daysWithin,
  monthAround,
  shortDay,
  shortMonth,
} from '../format';
import { useParam } from '../state';
import { Tabs } from '../ui';

type Interval = Schema<'Interval'>;
type Intervals = [Interval, ...Interval[]];

const INTERVALS: Record<Interval, string> = { DAY: 'Days', WEEK: 'Weeks', MONTH: 'Months' };
const MOST_DAILY_BARS = 190;

interface Steps {
  interval: Interval;
  /** The choice between the intervals, where there is one. */
  tabs: ReactNode;
  /** A chart's point for the step that starts on a day. The first and last may be cut short by the range. */
  stepAt(start: Day): { days: DayRange; tick: string; title: string };
}

/** The length of a trend's steps, kept in the address. The first that is offered is the default. */
export function useSteps(range: DayRange, offered: Intervals = intervalsFor(daysIn(range))): Steps {
  const [step, setStep] = useParam('step');
  const interval = offered.find((choice) => choice.toLowerCase() === step) ?? offered[0];
  return {
    interval,
    tabs: offered.length > 1 && (
      <Tabs
        label="Step"
        choices={Object.fromEntries(offered.map((choice) => [choice, INTERVALS[choice]]))}
        value={interval}
        onChange={(choice) => setStep(choice === offered[0] ? '' : choice.toLowerCase())}
      />
    ),
    stepAt(start) {
      const end = { DAY: start, WEEK: addDays(start, 6), MONTH: monthAround(start).to }[interval];
      const days = daysWithin({ from: start, to: end }, range);
      return { days, tick: (interval === 'MONTH' ? shortMonth : shortDay)(days.from), title: dayRange(days) };
    },
  };
}

function intervalsFor(days: number): Intervals {
  if (days < 14) return ['DAY'];
  if (days < 60) return ['DAY', 'WEEK'];
  if (days <= MOST_DAILY_BARS) return ['DAY', 'WEEK', 'MONTH'];
  return days <= 2 * 366 ? ['WEEK', 'MONTH'] : ['MONTH'];
}
