import type { Day } from '@tokentab/platform';
import type { Subject } from '../subjects';

/** A sentence that starts with a subject's name, which is looked up only when it is shown. */
export interface Line {
  subject: Subject;
  text: string;
  /** As in `Footprint`. */
  people?: number;
  /** Its tags follow the text, and are looked up as the name is. */
  tagSetId?: number;
  /** The facts leave its figure out. */
  aside?: true;
  /** With no figure. Where too few people are behind the line, its subject is still named, with this for its text. */
  withheldText?: string;
}

export interface Fact {
  label: string;
  text: string;
  /** For one that splits a sum, as in `Footprint`. */
  people?: number;
}

export const WITHHELD_TEXT = 'Withheld: too few people';

/** The facts that split a sum. An older message has no count of the people behind them, and is taken to have few. */
export const SPLITTING_FACTS = [
  'Billing',
  'Narration',
  'Unpriced',
  'Not counted',
  'The week before',
  'What we paid',
  'What we got',
  'What to change',
  // The first release's label for Billing, which the messages that it stored still have.
  'Cash or quota',
];

/**
 * A payload in words: plain text and ids, with no markup and no person's name. It reaches a reader only through
 * `disclose`, which counts on a person's figures being in no field but `lines`, `contributors`, and the `facts`
 * of a notice whose lines are about them. The first release stored this shape, so it may only grow.
 */
export interface Notice {
  title: string;
  lines: Line[];
  /** How many lines were too many to store. */
  moreLines?: number;
  /** About the subjects of the lines, together. */
  facts: Fact[];
  contributors: Line[];
  /** What the lines say that is nobody's figure, for a reader from whom some are withheld. */
  terms?: Fact[];
  /** One thing to do. */
  action: string;
  /** The dashboard's page. `subject` is that of the one member or session, and the overview for several. */
  page:
    | '/'
    | '/budgets'
    | '/budgets/alerts'
    | '/narration'
    | '/savings'
    | '/savings/overhead'
    | '/data-health'
    | '/settings/prices'
    | 'subject';
  /** A day of the budget's period, for the link to open. */
  day?: Day;
}
