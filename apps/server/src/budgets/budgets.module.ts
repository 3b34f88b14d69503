import { Module } from '@nestjs/common';
import { BudgetResolver } from './budget.resolver';
import { QuotaResolver } from './quota.resolver';
import { BudgetStatusResolver, CashOutlookResolver } from './status.resolver';

@Module({ providers: [BudgetResolver, BudgetStatusResolver, CashOutlookResolver, QuotaResolver] })
export class BudgetsModule {}
