import { type DynamicModule, Module, type Type } from '@nestjs/common';
import type { Clock, Log } from '@tokentab/platform';
import { AccessModule } from './access/access.module';
import { AdoptionModule } from './adoption/adoption.module';
import { AlertsModule, AlertsWorkerModule } from './alerts/alerts.module';
import { AuditModule } from './audit/audit.module';
import { BillsModule, BillsWorkerModule } from './bills/bills.module';
import { BudgetsModule } from './budgets/budgets.module';
import { ConnectModule } from './connect/connect.module';
import { ContractModule } from './contract/contract.module';
import type { Config } from './core/config';
import { CoreModule } from './core/core.module';
import { CoverageModule } from './coverage/coverage.module';
import { ExclusionsModule } from './exclusions/exclusions.module';
import { GraphqlModule } from './graphql/graphql.module';
import { GuardIngestModule, GuardModule } from './guard/guard.module';
import { HealthModule } from './health/health.module';
import { HttpModule } from './http/http.module';
import { ExportsModule, IngestModule } from './ingest/ingest.module';
import { JobsModule } from './jobs/jobs.module';
import { LedgerModule, LedgerWorkerModule } from './ledger/ledger.module';
import { NarrationModule } from './narration/narration.module';
import { OperatorModule } from './operator/operator.module';
import { OrgsModule } from './orgs/orgs.module';
import { OutcomesModule } from './outcomes/outcomes.module';
import { PagesModule } from './pages/pages.module';
import { PeopleModule } from './people/people.module';
import { PrivacyModule, PrivacyWorkerModule } from './privacy/privacy.module';
import { RosterModule } from './roster/roster.module';
import { SavingsModule } from './savings/savings.module';
import { SessionsModule } from './sessions/sessions.module';
import { SignInModule } from './sign-in/sign-in.module';
import { SourcesModule } from './sources/sources.module';
import { SpendModule } from './spend/spend.module';
import { StatementsModule } from './statements/statements.module';
import { TagsModule } from './tags/tags.module';
import { UploadsModule, UploadsIngestModule } from './uploads/uploads.module';

export const API_FEATURES: Type[] = [
  OrgsModule,
  OperatorModule,
  PeopleModule,
  SignInModule,
  AuditModule,
  PrivacyModule,
  ConnectModule,
  UploadsModule,
  LedgerModule,
  CoverageModule,
  ExclusionsModule,
  SpendModule,
  NarrationModule,
  OutcomesModule,
  AdoptionModule,
  SavingsModule,
  SessionsModule,
  SourcesModule,
  TagsModule,
  BudgetsModule,
  AlertsModule,
  RosterModule,
  ContractModule,
  StatementsModule,
  BillsModule,
  GuardModule,
];

const EVERY_PROCESS = [JobsModule, AccessModule, HttpModule, HealthModule, ExportsModule];

const BY_ROLE: Record<Config['ROLES'][number], Type[]> = {
  ingest: [IngestModule, UploadsIngestModule, GuardIngestModule],
  api: [GraphqlModule, PagesModule, ...API_FEATURES],
  worker: [LedgerWorkerModule, AlertsWorkerModule, PrivacyWorkerModule, BillsWorkerModule],
};

/** A process's roles choose its modules. */
@Module({})
export class AppModule {
  static forRoot(config: Config, clock: Clock, log: Log): DynamicModule {
    const features = config.ROLES.flatMap((role) => BY_ROLE[role]);
    return {
      module: AppModule,
      imports: [CoreModule.forRoot(config, clock, log), ...EVERY_PROCESS, ...features],
    };
  }
}
