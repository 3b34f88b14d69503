import { type DynamicModule, Module, type OnApplicationShutdown, type Provider } from '@nestjs/common';
import { Clock, Database, JobDatabase, type Log, Vault } from '@tokentab/platform';
import { CONFIG, type Config, LOG, PublicAddress } from './config';

/** What every feature may have injected. */
@Module({})
export class CoreModule implements OnApplicationShutdown {
  constructor(
    private readonly database: Database,
    private readonly jobDatabase: JobDatabase,
  ) {}

  static forRoot(config: Config, clock: Clock, log: Log): DynamicModule {
    const statementMs = config.MAX_STATEMENT_SECONDS * 1000;
    const providers: Provider[] = [
      { provide: CONFIG, useValue: config },
      { provide: LOG, useValue: log },
      { provide: Clock, useValue: clock },
      ...[Database, JobDatabase].map((Kind) => ({
        provide: Kind,
        useFactory: () => new Kind(config.DATABASE_URL, config.databaseRole, log, statementMs),
      })),
      { provide: Vault, useValue: new Vault(config.SECRET_KEY) },
      PublicAddress,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.database.close(), this.jobDatabase.close()]);
  }
}
