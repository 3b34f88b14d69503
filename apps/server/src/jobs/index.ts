export { queuesToWake } from './follow-up';
export { Jobs } from './jobs';
export { QueueProcessor, type Schedule, workerOptions } from './queue.processor';
