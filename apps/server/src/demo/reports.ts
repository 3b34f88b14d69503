import { dayFromDate, type DayRange, periodStartsIn } from '@tokentab/platform';
import { readModelName } from '@tokentab/pricing';
import type { SampleSession } from '@tokentab/telemetry';
import { CAST } from './cast';

/** What the vendor adds to the token bill, and no client reports. */
const WEB_SEARCH_CENTS = 1;

/** In the form of Anthropic's: every request that it billed by the token, whether or not its event arrived. */
export function costReport(month: DayRange, sessions: SampleSession[]): object {
  const days = new Map(periodStartsIn(month, 'DAY').map((day) => [day, new Map<string | null, number>()]));
  for (const event of sessions.flatMap(({ plan, provider, events }) =>
    !plan && provider === 'firstParty' ? events : [],
  )) {
    const models = days.get(dayFromDate(new Date(event.atMs)));
    if (!models || event.kind !== 'request') continue;
    const charge = (model: string | null, cents: number): unknown =>
      models.set(model, (models.get(model) ?? 0) + cents);
    charge(readModelName(event.model).id, event.costUsd * 100);
    if (event.source === 'web_search_tool') charge(null, WEB_SEARCH_CENTS);
  }
  const data = [...days].map(([day, models]) => ({
    starting_at: `${day}T00:00:00Z`,
    results: [...models].map(([model, cents]) => ({
      amount: cents.toFixed(6),
      currency: 'USD',
      model,
      cost_type: model ? 'tokens' : 'web_search',
    })),
  }));
  return { data, has_more: false };
}

/** In the form of claude.ai's. Its net spend is the use past a seat, which no telemetry marks. */
export function spendReport(): string {
  const rows = CAST.flatMap(({ email, model, pastSeat }) =>
    pastSeat
      ? [
          [email, 'Claude Code', model, pastSeat.toFixed(4)],
          [email, 'Chat', model, (pastSeat / 8).toFixed(4)],
        ]
      : [],
  );
  return ['Email,Product,Model,Total Net Spend USD', ...rows.map((row) => row.join())].join('\n');
}
