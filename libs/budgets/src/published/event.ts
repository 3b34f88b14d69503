import type { Message } from '@tokentab/outbox';
import type { NamedLine } from '../alerts/disclose';
import type { AlertMessage } from '../alerts/messages';
import { personIn } from '../subjects';
import { type Encoded, type Figured, type FiguredLine, publicFields } from './figures';
import { type IsTold, publishedTotals } from './totals';

/** Of the form in docs/webhooks.md, and not of the stored payload. A new field keeps it, and any other change raises it. */
const VERSION = 1;

/** They are published in forms of their own. */
const NOT_TERMS = ['version', 'kind', 'lines', 'moreLines', 'contributors', 'totals'];

const idText = (id: number | null | undefined): string | null => id?.toString() ?? null;

/** An alert for other programs. The message must have been read with `noticeWithFigures`. */
export function eventOf(message: Figured<AlertMessage>, orgId: number): Message['event'] {
  const { payload, facts } = message;
  const isTold: IsTold = (label) => facts.some((fact) => fact.label === label && !fact.isWithheld);
  return {
    type: `alert.${(message.kind ?? 'TEST').toLowerCase()}`,
    timestamp: message.createdAt.toISOString(),
    data: {
      version: VERSION,
      id: idText(message.id),
      orgId: idText(orgId),
      // As in the API: a budget's thresholds have a rule only inside.
      ruleId: message.kind === 'BUDGET_THRESHOLD' ? null : idText(message.ruleId),
      budgetId: idText(message.budgetId),
      title: message.title,
      action: message.action,
      terms: payload ? termsOf(payload, isTold) : null,
      lines: message.lines.map(publishedLine),
      moreLines: message.moreLines,
      withheldLines: message.withheldLines,
      totals: payload ? publishedTotals(payload, isTold) : null,
      facts: facts.map(({ label, text }) => ({ label, text })),
      contributors: message.contributors.map(publishedLine),
    },
  };
}

/** The rest of a payload, which by its own rule holds nobody's figures. */
function termsOf(payload: Encoded, isTold: IsTold): object {
  const terms: Record<string, unknown> = Object.fromEntries(
    Object.entries(payload).filter(([field]) => !NOT_TERMS.includes(field)),
  );
  // A filter can point at the few people whose lines are withheld.
  if ('budget' in payload && payload.budget.countsOnly.length > 0 && !isTold('Counts only'))
    terms.budget = { ...payload.budget, countsOnly: null };
  return publicFields(terms);
}

function publishedLine({ subject, label, text, figures }: NamedLine & FiguredLine): object {
  return {
    subject: {
      kind: subject.kind,
      id: idText('id' in subject ? subject.id : null),
      memberId: idText(personIn(subject)),
      name: label,
    },
    text,
    figures: figures ? publicFields(figures) : null,
  };
}
