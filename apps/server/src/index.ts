export { INTERVALS } from './core/config';
export { fillDemo } from './demo';
export { printApiSchema } from './graphql/print-schema';
export { Jobs, type QueueProcessor } from './jobs';
export { Workers } from './jobs/workers';
export { migrateCommand } from './migrate-command';
export { serve } from './serve';
export { type RunningServer, type ServerOptions, startServer } from './server';
