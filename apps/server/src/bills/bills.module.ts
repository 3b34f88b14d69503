import { Module } from '@nestjs/common';
import { AccountResolver, OrgAccountResolver } from './account.resolver';
import { BillingResolver } from './billing.resolver';
import { BookingResolver } from './booking.resolver';
import { ChargeResolver } from './charge.resolver';
import { InvoiceController } from './invoice.controller';
import { InvoiceComparisonResolver, OrgInvoiceResolver } from './invoice.resolver';
import { PullProcessor } from './pull.processor';

@Module({
  controllers: [InvoiceController],
  providers: [
    AccountResolver,
    BillingResolver,
    BookingResolver,
    ChargeResolver,
    InvoiceComparisonResolver,
    OrgAccountResolver,
    OrgInvoiceResolver,
  ],
})
export class BillsModule {}

@Module({ providers: [PullProcessor] })
export class BillsWorkerModule {}
