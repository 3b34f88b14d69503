import type { z } from 'zod';
import { MEASURES } from '../budgets/measures';
import { payloadSchema } from '../payload/payload';
import { noticeOf, type Stored } from '../wording';
import type { Line, Notice } from '../wording/notice';

/** A payload in its stored form, where money is exact dollars and a moment is ISO text. */
export type Encoded = Exclude<z.input<typeof payloadSchema>, { kind: 'TEST' }>;

export type FiguredLine = Line & { figures?: object };
export type Figured<Worded> = Worded & { payload?: Encoded };

/** Stored for `disclose` to work with. A count of people is itself not for others to know. */
const PRIVATE_FIELDS = ['subject', 'people', 'tagSetId'];

/**
 * A notice whose every line carries the figures that it puts into words. `disclose` then keeps or drops both
 * together, and so no second set of privacy rules is needed.
 */
export function noticeWithFigures(stored: Stored): Figured<Notice> {
  const notice = noticeOf(stored);
  if (stored.notice) return notice;
  // Parsing drops the fields of a later release, of which this one can't know who may see them.
  const payload = payloadSchema.encode(payloadSchema.parse(stored.payload));
  if (payload.kind === 'TEST') return notice;
  const paired = (lines: Line[], figures: object[]): FiguredLine[] =>
    lines.map((line, place) => ({ ...line, figures: figures[place] }));
  return {
    ...notice,
    payload,
    lines: paired(notice.lines, payload.lines.map(asWorded)),
    contributors: paired(notice.contributors, 'contributors' in payload ? payload.contributors : []),
  };
}

/** A digest tells of unknown billing only beside a budget that counts by billing, and only there counts its people. */
function asWorded(line: Encoded['lines'][number]): object {
  return 'budget' in line && !MEASURES[line.budget.measure].byBilling
    ? { ...line, unknownBillingCost: null }
    : line;
}

/** Without what is private, and with ids as text, as in the API. */
export function publicFields(figures: object): object {
  const json = JSON.stringify(figures, (field, value: unknown) => {
    if (PRIVATE_FIELDS.includes(field)) return undefined;
    return field.endsWith('Id') && typeof value === 'number' ? String(value) : value;
  });
  return JSON.parse(json) as object;
}
