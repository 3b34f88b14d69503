import { Inject, Module, type OnModuleDestroy } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Guard } from '@tokentab/budgets';
import { Clock, Database, type Log } from '@tokentab/platform';
import type { FastifyInstance } from 'fastify';
import { Admission } from '../access';
import { CONFIG, type Config, LOG, PublicAddress } from '../core/config';
import { BudgetGuardResolver, StopResolver } from './guard.resolver';
import { verdictRoute } from './verdict-route';

@Module({ providers: [BudgetGuardResolver, StopResolver] })
export class GuardModule {}

@Module({
  providers: [
    {
      provide: Guard,
      useFactory: (database: Database, clock: Clock, log: Log, config: Config, address: PublicAddress) =>
        new Guard(database, clock, log, { waits: config.intervals, publicUrl: () => address.url }),
      inject: [Database, Clock, LOG, CONFIG, PublicAddress],
    },
  ],
})
export class GuardIngestModule implements OnModuleDestroy {
  constructor(
    { httpAdapter }: HttpAdapterHost,
    admission: Admission,
    private readonly guard: Guard,
    @Inject(LOG) log: Log,
  ) {
    void httpAdapter
      .getInstance<FastifyInstance>()
      .register(async (scope) => verdictRoute(scope, admission, guard, log));
  }

  onModuleDestroy(): void {
    this.guard.close();
  }
}
