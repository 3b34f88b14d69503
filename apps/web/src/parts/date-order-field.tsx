import type { ComponentProps, ReactNode } from 'react';
import { SelectField } from '../ui';

const ORDERS = { '': 'As the file settles it', DMY: 'Day first: 3 April', MDY: 'Month first: 4 March' };

/** For a CSV file whose dates a spreadsheet has rewritten. */
export function DateOrderField(field: ComponentProps<'select'>): ReactNode {
  return <SelectField label="How to read 03/04/2026" choices={ORDERS} {...field} />;
}
