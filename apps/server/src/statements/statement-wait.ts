import { Inject, Injectable } from '@nestjs/common';
import { Database } from '@tokentab/platform';
import { type Asked, awaitStatement } from '@tokentab/statements';
import { type Call, credentialOf } from '../access';
import { CONFIG, type Config } from '../core/config';
import { Jobs } from '../jobs';

@Injectable()
export class StatementWait {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  for({ caller, now }: Call, month: string): Promise<Asked> {
    const { patienceMs } = this.config.intervals;
    const { orgId } = credentialOf(caller);
    void this.jobs.hurry('ledger', orgId);
    return awaitStatement(this.database, orgId, month, { now, patienceMs });
  }
}
