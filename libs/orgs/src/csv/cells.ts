import { Refusal } from '@tokentab/platform';
import { isEmail } from '../members';

const QUOTED_LENGTH = 60;

/** Undefined where the reader refuses the cell. That is then added to `problems`, so that one message can name them all. */
export function readCell<Value>(
  where: string,
  cell: string,
  reader: (cell: string) => Value,
  problems: string[],
): Value | undefined {
  try {
    return reader(cell);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problems.push(`${where} "${cell.slice(0, QUOTED_LENGTH)}" ${error.message.trim()}`);
    return undefined;
  }
}

export function readEmail(cell: string): string {
  const email = cell
    .replace(/^mailto:|^[^<>@]*<(?=.*>$)|>$/gi, '')
    .toLowerCase()
    .toWellFormed();
  if (isEmail(email) && !/[,;<>"]/.test(email)) return email;
  throw new Refusal('BAD_USER_INPUT', 'is not an email address.');
}
