export { type Doubt, doubtedSeats, doubtedSpend } from './doubts';
export { type SeatUse, seatUse } from './seat-use';
export { spendByUtcDay, type UtcDaySpend } from './utc-days';
