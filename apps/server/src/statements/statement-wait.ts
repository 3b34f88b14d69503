import { Inject, Injectable } from '@nestjs/common';
import { Database } from '@tokentab/platform';
import { type Asked, awaitStatement } from '@tokentab/statements';
import { type Call, credentialOf } from '../access';
import { CONFIG, type Config } from '../core/config';

@Injectable()
export class StatementWait {
  constructor(
    private readonly database: Database,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  for({ caller, now }: Call, month: string): Promise<Asked> {
    const { patienceMs } = this.config.intervals;
    return awaitStatement(this.database, credentialOf(caller).orgId, month, { now, patienceMs });
  }
}
