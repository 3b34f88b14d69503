import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Header, Headers, Inject, Ip, Res } from '@nestjs/common';
import { tryInbox } from '@tokentab/ledger';
import { Database } from '@tokentab/platform';
import type { FastifyReply } from 'fastify';
import { Registry } from 'prom-client';
import { Admission, Allow, ANYONE, secretIn } from '../access';
import { CONFIG, type Config } from '../core/config';
import { Metrics } from './metrics';

/** Each check writes a page. */
const CHECK_EVERY_MS = 100;

@Controller()
@Allow(ANYONE)
export class HealthController {
  isStopping = false;
  /** Anyone may ask, so those who ask at once share one connection. */
  private checking?: Promise<string>;
  private checkedAtMs = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly admission: Admission,
    private readonly metrics: Metrics,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  @Get('health/live')
  live(): object {
    return { status: 'alive' };
  }

  @Get('health/ready')
  async ready(@Res() reply: FastifyReply): Promise<void> {
    const status = this.isStopping ? 'stopping' : await (this.checking ??= this.checkDatabase());
    void reply.code(status === 'ready' ? 200 : 503).send({ status });
  }

  /** It checks its own tokens, since looking for a key asks Postgres, and the metrics matter most while that is down. */
  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  scrape(
    @Headers('authorization') authorization: string | undefined,
    @Ip() address: string,
  ): Promise<string> {
    const tokens = [this.config.OPERATOR_TOKEN, this.config.METRICS_TOKEN ?? []].flat();
    this.admission.admitToken(secretIn(authorization), tokens, address);
    return this.metrics.text();
  }

  /** An export needs Postgres, and nothing else: with Redis away it waits in the inbox. */
  private checkDatabase(): Promise<string> {
    return sleep(Math.max(0, this.checkedAtMs + CHECK_EVERY_MS - performance.now()))
      .then(() => tryInbox(this.database))
      .then(
        () => 'ready',
        () => 'the database takes no writes',
      )
      .finally(() => {
        this.checking = undefined;
        this.checkedAtMs = performance.now();
      });
  }
}
