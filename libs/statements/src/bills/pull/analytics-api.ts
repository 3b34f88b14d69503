import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, type DayRange, Refusal, summarise } from '@tokentab/platform';
import { AnalyticsReport } from '../read/analytics';
import { analyticsPage, parsePage } from '../read/pages';
import { NOTHING_LOADED, type Report } from '../read/report';

export interface ApiAccess {
  baseUrl: string;
  key: string;
  /** Before each call. */
  pauseMs: number;
  signal: AbortSignal;
  /** Called before each page. */
  onPage(): Promise<void>;
}

/** The message is for the admin. */
export class PullFailed extends Error {
  constructor(
    message: string,
    /** How long Anthropic asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

const GROUPINGS = ['actor', 'model', 'product', 'workspace_id', 'cost_type'];
const ROWS_A_PAGE = 1000;
const MAX_PAGES = 500;
const MAX_STARTS = 3;
const TIMEOUT_MS = 60_000;
const CURSOR_EXPIRED = 410;

/** All the pages of `analytics/cost` for some days, or a `PullFailed`. */
export async function pullDays(days: DayRange, access: ApiAccess): Promise<Report> {
  try {
    for (let start = 0; start < MAX_STARTS; start++) {
      const report = await allPages(days, access);
      if (report) return report;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new PullFailed(
      `Anthropic's answer can't be read. ${error.message.replace(NOTHING_LOADED, '').trim()}`,
    );
  }
  throw new PullFailed("Anthropic's place in the report kept expiring before the last page.");
}

/** Undefined where the cursor expired. */
async function allPages(days: DayRange, access: ApiAccess): Promise<Report | undefined> {
  const url = new URL(`${access.baseUrl}/v1/organizations/analytics/cost`);
  url.search = String(
    new URLSearchParams([
      ['starting_at', `${days.from}T00:00:00Z`],
      ['ending_at', `${addDays(days.to, 1)}T00:00:00Z`],
      ['time_bucket_width', '1d'],
      ['limit', String(ROWS_A_PAGE)],
      ...GROUPINGS.map((grouping): [string, string] => ['group_by[]', grouping]),
    ]),
  );
  const report = new AnalyticsReport();
  for (let index = 0; index < MAX_PAGES; index++) {
    const body = await call(url, access);
    if (body === CURSOR_EXPIRED) return undefined;
    const page = parsePage(body, index, analyticsPage);
    report.add(page);
    if (!page.has_more) return report.whole(days);
    if (!page.next_page) throw new PullFailed('Anthropic said that there is more, and gave no next page.');
    url.searchParams.set('page', page.next_page);
  }
  throw new PullFailed(`The report from ${days.from} to ${days.to} has over ${MAX_PAGES} pages.`);
}

async function call(url: URL, access: ApiAccess): Promise<unknown> {
  const { key, signal } = access;
  await access.onPage();
  await sleep(access.pauseMs, undefined, { signal });
  const response = await fetch(url, {
    headers: {
      'x-api-key': key,
      'anthropic-version': '2023-06-01',
      'anthropic-beta': 'analytics-usage-cost-2026-08-24',
    },
    // The key goes to no other address.
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error: Error) => {
    throw new PullFailed(`Anthropic can't be reached: ${summarise(error.cause ?? error)}`);
  });
  const body = (await response.json().catch(() => undefined)) as
    { error?: { message?: unknown } } | undefined;
  if (response.ok && body === undefined)
    throw new PullFailed(
      'The answer is not JSON, and may be the page of a proxy or a firewall. Check ANTHROPIC_API_URL and the way to it.',
    );
  if (response.ok) return body;
  if (response.status === CURSOR_EXPIRED) return CURSOR_EXPIRED;

  const said = String(body?.error?.message ?? '')
    .replaceAll(key, '…')
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 200)
    .toWellFormed();
  const advice = [401, 403].includes(response.status)
    ? ' Give an Admin key, or an Enterprise key with read:analytics.'
    : '';
  const retryAfterMs = Number(response.headers.get('retry-after') ?? NaN) * 1000;
  throw new PullFailed(
    `Anthropic answered ${response.status}${said && `: "${said}"`}.${advice}`,
    retryAfterMs >= 0 ? retryAfterMs : undefined,
  );
}
