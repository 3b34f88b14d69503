import { Module } from '@nestjs/common';
import { LedgerProcessor } from './ledger.processor';
import { LedgerResolver } from './ledger.resolver';
import { RestatementResolver } from './restatement.resolver';
import { VerifyResolver } from './verify.resolver';

@Module({ providers: [LedgerResolver, RestatementResolver, VerifyResolver] })
export class LedgerModule {}

@Module({ providers: [LedgerProcessor] })
export class LedgerWorkerModule {}
