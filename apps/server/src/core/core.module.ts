import { type DynamicModule, Module, type OnApplicationShutdown, type Provider } from '@nestjs/common';
import { Clock, Database, JobDatabase, type Log, Vault } from '@tokentab/platform';
import { CONFIG, type Config, LOG, PublicAddress } from './config';

/** What every feature may have injected. */
@Module({})
export class CoreModule implements OnApplicationShutdown {
  constructor(private readonly database: Database) {}

  static forRoot(config: Config, clock: Clock, log: Log): DynamicModule {
    const statementMs = config.MAX_STATEMENT_SECONDS * 1000;
    const providers: Provider[] = [
      { provide: CONFIG, useValue: config },
      { provide: LOG, useValue: log },
      { provide: Clock, useValue: clock },
      {
        provide: Database,
        useFactory: () => new Database(config.DATABASE_URL, config.databaseRole, log, statementMs),
      },
      { provide: JobDatabase, useFactory: (database: Database) => database.forJobs(), inject: [Database] },
      { provide: Vault, useValue: new Vault(config.SECRET_KEY) },
      PublicAddress,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.database.close();
  }
}
