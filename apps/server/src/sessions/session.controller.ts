import { Controller, Get, Param, Query, Res, type StreamableFile } from '@nestjs/common';
import { notFound, Refusal } from '@tokentab/platform';
import {
  agentsOf,
  describeSessions,
  findSession,
  type PricedRequest,
  rankedSessionIds,
  type Session,
  SESSION_ORDERS,
  type SpendFilter,
} from '@tokentab/reports';
import type { FastifyReply } from 'fastify';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { csvFile } from '../http/csv';
import { Downloads, type Pages, ROWS_AT_ONCE } from '../http/download';
import { checkedQuery, flag, oneOf } from '../http/query';
import { idFrom } from '../ids';
import { AGENT_COLUMNS, REQUEST_COLUMNS, SESSION_COLUMNS } from '../spend/csv-columns';
import { reportRequest } from '../spend/report-request';
import { requestPages } from './request-pages';

@Controller('v1')
@Allow(READERS)
export class SessionController {
  constructor(private readonly downloads: Downloads) {}

  @Get('reports/sessions.csv')
  async sessions(
    @CurrentCall() call: Call,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { filter, bom, orderBy } = await reportRequest(reply, {
      orderBy: oneOf(SESSION_ORDERS).default('COST'),
    });
    const ids = await call.readApart((reader) => rankedSessionIds(reader, filter, orderBy));
    return this.downloads.csv(sessionPages(call, filter, ids), SESSION_COLUMNS, bom);
  }

  @Get('reports/requests.csv')
  async requests(
    @CurrentCall() call: Call,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { filter, bom } = await reportRequest(reply, {});
    return this.downloads.csv(everyRequest(call, filter), REQUEST_COLUMNS, bom);
  }

  @Get('sessions/:id/agents.csv')
  async agents(
    @CurrentCall() call: Call,
    @Param('id') id: string,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    const { bom } = checkedQuery(query, { bom: flag });
    const session = await sessionById(call, id);
    const agents = await call.readApart((reader) => agentsOf(reader, session));
    return csvFile(agents, AGENT_COLUMNS, { bom });
  }

  @Get('sessions/:id/requests.csv')
  async requestsOfSession(
    @CurrentCall() call: Call,
    @Param('id') id: string,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    const { bom } = checkedQuery(query, { bom: flag });
    const { filter } = await sessionById(call, id);
    return this.downloads.csv(everyRequest(call, filter), REQUEST_COLUMNS, bom);
  }
}

async function sessionById(call: Call, id: string): Promise<Session> {
  return (await call.readApart((reader) => findSession(reader, { id: idFrom(id) }))) ?? notFound('session');
}

async function* sessionPages(call: Call, filter: SpendFilter, ids: Session['id'][]): Pages<Session> {
  for (let start = 0; start < ids.length; start += ROWS_AT_ONCE)
    yield await call.readApart((reader) =>
      describeSessions(reader, filter, ids.slice(start, start + ROWS_AT_ONCE)),
    );
}

async function* everyRequest(call: Call, filter: SpendFilter): Pages<PricedRequest> {
  for await (const { rows, purgedRequests } of requestPages(call, filter)) {
    // A file has no place to say that it is incomplete.
    if (purgedRequests > 0n) {
      throw new Refusal(
        'BAD_USER_INPUT',
        `Retention has purged ${purgedRequests} of these requests, and kept only their totals. Ask /v1/reports/requests.csv for the days from org.sealedBefore on.`,
      );
    }
    yield rows;
  }
}
