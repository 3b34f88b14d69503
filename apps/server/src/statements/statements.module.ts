import { Module } from '@nestjs/common';
import { InvoiceController } from './invoice.controller';
import { InvoiceComparisonResolver, OrgInvoiceResolver } from './invoice.resolver';
import { SeatResolver } from './seat.resolver';
import { StatementWait } from './statement-wait';
import { StatementController } from './statement.controller';
import { OrgStatementResolver, StatementResolver } from './statement.resolver';

@Module({
  controllers: [InvoiceController, StatementController],
  providers: [
    InvoiceComparisonResolver,
    OrgInvoiceResolver,
    OrgStatementResolver,
    SeatResolver,
    StatementResolver,
    StatementWait,
  ],
})
export class StatementsModule {}
