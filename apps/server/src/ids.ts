/** Matches no row. */
const NO_ID = -1;

/** An id that could not be ours names nothing, exactly as another organisation's does. */
export function idFrom(text: string): number {
  return /^[1-9]\d{0,9}$/.test(text) && Number(text) < 2 ** 31 ? Number(text) : NO_ID;
}

export const optionalIdFrom = (text?: string): number | undefined =>
  text === undefined ? undefined : idFrom(text);

/** Requests are too many for an int. */
export const requestIdFrom = (text: string): number => (/^[1-9]\d{0,14}$/.test(text) ? Number(text) : NO_ID);
