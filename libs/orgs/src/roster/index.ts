export { MEMBER_LIST_HEADINGS } from './member-list';
export { readRoster, type RosterReading } from './read-roster';
export { editRoster, type RosterChange, type RosterOutcome } from './edit';
export type { RosterFact } from './entries';
export { loadRoster, type Roster, rosteredMode, type Seat, type Standing } from './roster';
export type { RosterRow } from './rows';
export type { SeatChange } from './seat-changes';
export { ALWAYS, joinAlike } from './timeline';
export { severalSeats, underSeat } from './warnings';
