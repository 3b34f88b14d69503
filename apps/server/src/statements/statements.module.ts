import { Module } from '@nestjs/common';
import { CashResolver } from './cash.resolver';
import { FocusController } from './focus.controller';
import { SeatResolver } from './seat.resolver';
import { StatementWait } from './statement-wait';
import { StatementController } from './statement.controller';
import { OrgStatementResolver, StatementResolver } from './statement.resolver';

@Module({
  controllers: [FocusController, StatementController],
  providers: [CashResolver, OrgStatementResolver, SeatResolver, StatementResolver, StatementWait],
})
export class StatementsModule {}
