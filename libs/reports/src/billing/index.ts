export { type Doubt, doubtedSeats, doubtedSpend } from './doubts';
export { type SeatUse, seatUse } from './seat-use';
export { spendAcrossMidnight, spendByUtcDay, type UtcDaySpend } from './utc-days';
