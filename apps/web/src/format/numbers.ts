import { displayDollars, displayPercent, displayRoundPercent } from '@tokentab/pricing/display';

/** The API's decimal strings go to Intl as they are, so that no digit is lost to a float. */
type Amount = string | number;
type Maybe<T> = T | null | undefined;

/** Stands for a figure that is not known, which is never shown as 0. */
export const NO_FIGURE = '–';

const format = (options: Intl.NumberFormatOptions): ((amount: Amount) => string) => {
  const formatter = new Intl.NumberFormat('en-US', { signDisplay: 'negative', ...options });
  return (amount) => formatter.format(amount as number);
};
const USD = { style: 'currency', currency: 'USD' } as const;
const signed = format({ ...USD, signDisplay: 'exceptZero' });
const fine = format({ ...USD, minimumFractionDigits: 4 });
const shortUsd = format({ ...USD, notation: 'compact', maximumSignificantDigits: 3 });
const whole = format({ maximumFractionDigits: 0 });
const tenths = format({ maximumFractionDigits: 1 });
const short = format({ notation: 'compact', maximumSignificantDigits: 3 });

const orDash =
  (write: (amount: Amount) => string) =>
  (amount: Maybe<Amount>): string =>
    amount === null || amount === undefined ? NO_FIGURE : write(amount);
const isUnder = (amount: Amount, least: number): boolean => Number(amount) > 0 && Number(amount) < least;

/** $1,234.56 */
export const money = orDash((usd) => displayDollars(usd).replace('-', '−'));
/** +$12.30, for a change. */
export const signedMoney = orDash((usd) => signed(usd).replace('-', '−'));
/** $0.0213, for one request. */
export const fineMoney = orDash((usd) => (isUnder(usd, 0.00005) ? '<$0.0001' : fine(usd)));
/** $1.2K, for an axis. */
export const shortMoney = orDash((usd) =>
  Number(usd) % 1 && Number(usd) > 0.01 && Number(usd) < 10 ? displayDollars(usd) : shortUsd(usd),
);
/** 12,345 */
export const count = orDash(whole);
/** 12.3 */
export const decimal = orDash(tenths);
/** 12.3K */
export const shortCount = orDash(short);
/** 12.3%, from a ratio. */
export const percent = orDash((ratio) => displayPercent(Number(ratio)));
/** 12%, for an axis or a figure that was given as round. */
export const shortPercent = orDash((ratio) => displayRoundPercent(Number(ratio)));

/** "1 request", "2 requests". */
export function plural(amount: Amount, one: string, many = `${one}s`): string {
  return `${count(amount)} ${Number(amount) === 1 ? one : many}`;
}

/** "45 s", "12 min", "2 h 5 min". */
export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return `${Math.round(minutes / (24 * 60))} days`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

/** As `duration`, but never in days, which would read as working days. */
export function workingTime(seconds: number): string {
  return seconds < 24 * 3600 ? duration(seconds * 1000) : `${count(seconds / 3600)} h`;
}

export function sessionLength(times: { firstAt: string; lastAt: string } | null): string {
  return times ? duration(Date.parse(times.lastAt) - Date.parse(times.firstAt)) : NO_FIGURE;
}
