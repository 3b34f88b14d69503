export { amountReader, MAX_FEE_NANOS } from './amounts';
export { readCell, readEmail } from './cells';
export { type DateOrder, dateReader } from './dates';
export { bare, hasHeading, type Layout, readTable, type Table } from './table';
