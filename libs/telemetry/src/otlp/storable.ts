import { RECORD_LIMITS } from '../limits';

const PLAIN = /^[!-~]*$/;
const CONTROLS = /[^\t\n -\uffff]/g;

/**
 * Within the limit, trimmed, well formed, and with no character below the space but tab and line feed. Postgres
 * refuses NUL and lone surrogates, and the inbox uses the other controls as separators.
 */
export function storable(text: string): string {
  if (text.length <= RECORD_LIMITS.textLength && PLAIN.test(text)) return text;
  return text.slice(0, RECORD_LIMITS.textLength).trim().replace(CONTROLS, '\uFFFD').toWellFormed();
}
