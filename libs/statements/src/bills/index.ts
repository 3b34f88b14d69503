export {
  type AccountChanges,
  accountById,
  accountMeant,
  createAccount,
  deleteAccount,
  listAccounts,
  updateAccount,
  type VendorAccount,
} from './accounts';
export { type Booking, listBookings, setBooking } from './bookings';
export { addCharge, changeCharge, type Charge, chargesById, listCharges } from './charges';
export { type InvoiceSource, partsSeen } from './lines';
export { accountsToPull, PULL_PAUSE_MS, pullNext, pullSoon } from './pull';
export { isMemberList, readReport } from './read';
export { SOURCE_NAMES } from './read/report';
export { removeInvoice, storeReport } from './store';
export { listTotals, setInvoiceTotal } from './totals';
export { accountWarnings, ifBookedInClosedMonths, totalWarnings } from './warnings';
