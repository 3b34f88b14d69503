import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Json } from '@tokentab/testing';

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: object | string;
}

const GROUPINGS = ['actor', 'model', 'product', 'workspace_id', 'api_key_id', 'speed', 'inference_geo'];
const ROWS_A_PAGE = 2;
const DAY_MS = 86_400_000;

/** `analytics/cost` as Anthropic documents it. It refuses a call that breaks a documented rule. */
export class StandInAnthropic {
  url = '';
  key = 'sk-ant-admin-test';
  rows: Json[] = [];
  refreshedAt = '2026-12-25T06:00:00Z';
  calls: URLSearchParams[] = [];
  /** Gives an answer in place of the real one, or nothing. */
  fault: (query: URLSearchParams) => Answer | undefined = () => undefined;
  private readonly server = createServer((request, response) => {
    const { status, headers, body } = this.answer(new URL(request.url ?? '', this.url), request.headers);
    response
      .writeHead(status, headers)
      .end(
        typeof body === 'string'
          ? body
          : JSON.stringify(
              body ?? { type: 'error', error: { message: `No, ${request.headers['x-api-key']}` } },
            ),
      );
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  private answer({ pathname, searchParams: query }: URL, headers: IncomingHttpHeaders): Answer {
    this.calls.push(query);
    if (pathname !== '/v1/organizations/analytics/cost') return { status: 404 };
    if (headers['x-api-key'] !== this.key) return { status: 401 };
    const [since, before] = ['starting_at', 'ending_at'].map((name) => Date.parse(query.get(name) ?? '')) as [
      number,
      number,
    ];
    const groupings = query.getAll('group_by[]').filter((name) => name !== 'cost_type');
    const isValid =
      headers['anthropic-version'] &&
      headers['anthropic-beta'] === 'analytics-usage-cost-2026-08-24' &&
      since >= Date.parse('2026-01-01') &&
      before > since &&
      before - since <= 31 * DAY_MS &&
      query.get('time_bucket_width') === '1d' &&
      Number(query.get('limit')) <= 1000 &&
      groupings.length <= 5 &&
      groupings.every((name) => GROUPINGS.includes(name));
    if (!isValid) return { status: 400 };

    // By amount, so that a day is spread over the pages.
    const rows = this.rows
      .filter(({ starting_at: at }) => this.refreshedAt && Date.parse(at) >= since && Date.parse(at) < before)
      .sort((a, b) => b.cost.amount - a.cost.amount);
    const end = Number(query.get('page') ?? 0) + ROWS_A_PAGE;
    const more = end < rows.length;
    const body = {
      data: rows.slice(end - ROWS_A_PAGE, end),
      has_more: more,
      next_page: more ? String(end) : null,
      data_refreshed_at: this.refreshedAt,
    };
    return this.fault(query) ?? { status: 200, body };
  }
}
