import type { ReactNode } from 'react';
import { MonthStepper, useMonth } from '../month';
import { Accounts } from './accounts';
import { Bookings } from './bookings';
import { Charges } from './charges';
import { Comparisons } from './comparisons';

export function Bills(): ReactNode {
  const { month } = useMonth();
  return (
    <>
      <MonthStepper />
      <Accounts month={month} />
      <Bookings month={month} />
      <Charges month={month} />
      <Comparisons month={month} />
    </>
  );
}
