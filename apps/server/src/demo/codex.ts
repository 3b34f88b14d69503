import { dateFromDay, type Day, daysIn, HOUR_MS, weekdayOf } from '@tokentab/platform';
import { CAST } from './cast';
import { Dice } from './dice';

const MODEL = 'gpt-6.3-astra';
const TURN_MS = 40_000;

const attributesOf = (values: Record<string, string | number | undefined>): object[] =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: value } : { stringValue: value },
  }));

/** Codex's export of some UTC days, up to `now`. It is the same each time, so a second sending adds nothing. */
export function codexLogs(days: Day[], madeOn: Day, now: Date): object {
  const logRecords = CAST.flatMap(({ email, codex }) =>
    days.flatMap((day) => {
      const dice = new Dice(`codex ${email} ${daysIn({ from: day, to: madeOn })}`);
      if (!codex || weekdayOf(day) > 5 || dice.chance(0.3)) return [];
      const startMs = dateFromDay(day).getTime() + dice.between(8 * HOUR_MS, 16 * HOUR_MS);
      const session = {
        'event.name': 'codex.sse_event',
        'event.kind': 'response.completed',
        'conversation.id': dice.id(8, 4, 4, 4, 12),
        'app.version': '0.177.3',
        auth_mode: codex,
        [codex === 'Chatgpt' ? 'user.email' : 'enduser.id']: email,
        model: MODEL,
      };
      return Array.from({ length: dice.skewed(8, 40) }, (_, turn) => ({
        atMs: startMs + turn * TURN_MS,
        input_token_count: 20_000 + turn * 4000,
        cached_token_count: turn === 0 ? 0 : 16_000 + turn * 4000,
        output_token_count: dice.skewed(200, 3000),
      }))
        .filter(({ atMs }) => atMs <= now.getTime())
        .map(({ atMs, ...counts }) => ({
          timeUnixNano: `${atMs}000000`,
          attributes: attributesOf({ ...session, ...counts }),
        }));
    }),
  );
  return { resourceLogs: [{ scopeLogs: [{ logRecords }] }] };
}
