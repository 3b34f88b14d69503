import { Refusal } from './errors';

const MAX_NAME_LENGTH = 200;
const PROBLEMS_SHOWN = 20;

/** A name that a user typed: trimmed, on one line, and storable. */
export function checkedName(name: string, field = 'name'): string {
  const trimmed = name.trim().toWellFormed();
  if (trimmed === '') throw new Refusal('BAD_USER_INPUT', `The ${field} can't be empty.`, field);
  if (trimmed.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(trimmed)) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `${field} must be 1 to ${MAX_NAME_LENGTH} characters on one line, with no control characters.`,
      field,
    );
  }
  return trimmed;
}

/** One refusal for all that is wrong with a file, a line for each. */
export function refuseAll(problems: string[], ending: string): never {
  const rest = problems.length - PROBLEMS_SHOWN;
  const more = rest > 0 ? [`And ${countOf(rest, 'more problem')}.`] : [];
  throw new Refusal('BAD_USER_INPUT', [...problems.slice(0, PROBLEMS_SHOWN), ...more, ending].join('\n'));
}

/** "1 request", "1,200 requests". */
export function countOf(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${Number(count) === 1 ? noun : plural}`;
}
