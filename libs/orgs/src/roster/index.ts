export { MAX_FEE_NANOS } from './csv/fees';
export { readRoster } from './csv/read-roster';
export { editRoster, type RosterChange, type RosterOutcome } from './edit';
export type { RosterFact } from './entries';
export { loadRoster, type Roster, type Seat, type Standing } from './roster';
export type { RosterRow } from './rows';
export type { SeatChange } from './seat-changes';
export { ALWAYS } from './timeline';
export { severalSeats, underSeat } from './warnings';
