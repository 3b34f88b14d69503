import type { Reader } from '@tokentab/orgs';
import { notFound, Refusal } from '@tokentab/platform';
import {
  agentsOf,
  breakdown,
  describeSessions,
  DIMENSIONS,
  findSession,
  type PricedRequest,
  rankedSessionIds,
  type Session,
  SESSION_ORDERS,
  type SpendFilter,
  trend,
} from '@tokentab/reports';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { READERS } from '../access';
import { idFrom } from '../ids';
import type { Services } from '../services';
import { CSV_TYPE, type CsvColumns, csvOf } from './csv';
import {
  AGENT_COLUMNS,
  BREAKDOWN_COLUMNS,
  REQUEST_COLUMNS,
  SESSION_COLUMNS,
  TREND_COLUMNS,
} from './csv-columns';
import { type Read, readsFor, requestPages, ROWS_AT_ONCE, sendDownload } from './download';
import { checkedQuery, filterQuery, oneOf } from './query';

type Pages<Row> = (read: Read, request: FastifyRequest) => AsyncGenerator<Row[], void>;

async function* csvPieces<Row>(
  pages: AsyncGenerator<Row[], void>,
  columns: CsvColumns<Row>,
): AsyncGenerator<string, void> {
  yield csvOf((await pages.next()).value ?? [], columns);
  for await (const rows of pages) yield csvOf(rows, columns, { header: false });
}

export function csvRoutes(app: FastifyInstance, services: Services): void {
  function route<Row>(path: string, columns: CsvColumns<Row>, pagesFor: Pages<Row>): void {
    app.get(path, { config: { access: READERS }, exposeHeadRoute: false }, (request, reply) => {
      const pieces = csvPieces(pagesFor(readsFor(services, request), request), columns);
      return sendDownload(services, reply, { type: CSV_TYPE, pieces });
    });
  }

  route('/v1/reports/breakdown.csv', BREAKDOWN_COLUMNS, async function* (read, { query }) {
    const { by, ...filter } = filterQuery(query, { by: oneOf(DIMENSIONS) });
    const { rows, other } = await read((reader) => breakdown(reader, filter, by, Infinity));
    yield other.requests === 0n ? rows : [...rows, { key: null, label: '(small groups)', spend: other }];
  });

  route('/v1/reports/trend.csv', TREND_COLUMNS, async function* (read, { query }) {
    const { interval, ...filter } = filterQuery(query, {
      interval: oneOf(['DAY', 'WEEK', 'MONTH']).default('DAY'),
    });
    yield await read((reader) => trend(reader, filter, interval));
  });

  route('/v1/reports/sessions.csv', SESSION_COLUMNS, async function* (read, { query }) {
    const { orderBy, ...filter } = filterQuery(query, { orderBy: oneOf(SESSION_ORDERS).default('COST') });
    const ids = await read((reader) => rankedSessionIds(reader, filter, orderBy));
    for (let start = 0; start < ids.length; start += ROWS_AT_ONCE) {
      yield await read((reader) => describeSessions(reader, filter, ids.slice(start, start + ROWS_AT_ONCE)));
    }
  });

  route('/v1/reports/requests.csv', REQUEST_COLUMNS, (read, { query }) =>
    everyRequest(read, filterQuery(query, {})),
  );

  route('/v1/sessions/:id/agents.csv', AGENT_COLUMNS, async function* (read, request) {
    yield await read(async (reader) => agentsOf(reader, await sessionOf(reader, request)));
  });

  route('/v1/sessions/:id/requests.csv', REQUEST_COLUMNS, async function* (read, request) {
    yield* everyRequest(read, (await read((reader) => sessionOf(reader, request))).filter);
  });
}

async function sessionOf(reader: Reader, { params, query }: FastifyRequest): Promise<Session> {
  checkedQuery(query, {});
  return (await findSession(reader, { id: idFrom((params as { id: string }).id) })) ?? notFound('session');
}

async function* everyRequest(read: Read, filter: SpendFilter): AsyncGenerator<PricedRequest[], void> {
  for await (const { rows, purgedRequests } of requestPages(read, filter)) {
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
