export { type SeatUse, seatUse } from './seat-use';
export { directSpendByUtcDay, type UtcDaySpend } from './utc-days';
