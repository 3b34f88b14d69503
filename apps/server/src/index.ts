export { INTERVALS } from './core/config';
export { fillDemo } from './demo';
export { printApiSchema } from './graphql/print-schema';
export { Jobs, QueueProcessor } from './jobs';
export { migrateCommand } from './migrate-command';
export { serve } from './serve';
export { type RunningServer, type ServerOptions, startServer } from './server';
