import { Refusal } from '@tokentab/platform';

/** Stands in a figure's place. The API answers it as an error, and a file with an empty cell. */
export class Withheld extends Refusal {
  readonly isWithheld = true;
}

export type Figure<Value = bigint> = Value | Withheld;

export const WITHHELD = new Withheld(
  'GROUP_TOO_SMALL',
  'Too few people are behind this figure, or behind what it leaves of its total. The field of the same name that ends in OrNull answers null instead.',
);

export const unless = <Value>(isWithheld: boolean, value: Value): Figure<Value> =>
  isWithheld ? WITHHELD : value;

/** A figure, where it may be shown. `read` may return `WITHHELD`, or throw it as a `Spend` does. */
export function orNull<Value>(read: () => Figure<Value>): Value | null {
  try {
    const figure = read();
    return figure instanceof Withheld ? null : figure;
  } catch (error) {
    if (error instanceof Withheld) return null;
    throw error;
  }
}
