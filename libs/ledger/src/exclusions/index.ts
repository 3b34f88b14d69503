export {
  admitHeldRequests,
  countHeldRequests,
  dropHeldRequests,
  type HeldRequest,
  listHeldRequests,
} from './held';
export { FAR_OFF_DAYS } from './oddities';
export type { HoldCause } from './plausibility';
export { listVoidings, type Picked, undoVoiding, type Voiding, voidRequests } from './voidings';
