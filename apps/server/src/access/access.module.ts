import { Global, Module } from '@nestjs/common';
import { APP_GUARD, HttpAdapterHost } from '@nestjs/core';
import { KeyRing } from '@tokentab/orgs';
import { Clock, Database } from '@tokentab/platform';
import { Admission } from './admission';
import { AllowGuard } from './allow.guard';
import { Cookies } from './cookies';
import { RateLimits } from './rate-limits';
import { limitSlowReaders } from './slow-readers';

@Global()
@Module({
  providers: [
    Admission,
    AllowGuard,
    Cookies,
    RateLimits,
    {
      provide: KeyRing,
      useFactory: (database: Database, clock: Clock) => new KeyRing(database, clock),
      inject: [Database, Clock],
    },
    { provide: APP_GUARD, useExisting: AllowGuard },
  ],
  exports: [Admission, AllowGuard, Cookies, KeyRing, RateLimits],
})
export class AccessModule {
  constructor({ httpAdapter }: HttpAdapterHost) {
    limitSlowReaders(httpAdapter.getInstance());
  }
}
