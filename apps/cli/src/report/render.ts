import { countOf, dollars } from '../wording';
import type { Advice, Figures, Report, Step } from './report';
import { tableOf } from './table';
import { byBilling, change, hasShares, percent, wrapped } from './wording';

const MAX_COLUMNS = 100;
const INDENT = '   ';

export function renderReport(report: Report, terminalColumns?: number): string {
  const columns = Math.min(terminalColumns || 80, MAX_COLUMNS);
  const prose = (sentences: string[]): string[] => sentences.flatMap((text) => wrapped(text, columns));
  const { org, from, to, timeZone, total } = report;
  const body =
    total.requests === '0'
      ? [
          prose([
            `No requests on these days${Object.keys(report.filters).length > 0 ? ' under these filters' : ''}.`,
            ...cashOf(report),
            ...comparisonOf(report),
          ]),
        ]
      : [
          prose([...cashOf(report), ...totalOf(total), ...comparisonOf(report)]),
          tableOf(report, columns),
          prose(hasShares(report) ? narrationOf(total) : []),
          ...(report.advice ?? []).map((advice, index) => [
            ...(index === 0 ? ['What to change', ''] : []),
            ...adviceOf(advice, index + 1, columns),
          ]),
          prose(report.followed.map(followedOf)),
        ];
  return [[`${org}, ${from} to ${to} (${timeZone})`], ...body, prose(gapsOf(report))]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** Only where it is more than the token-billed cost, which is told anyway. */
function cashOf({ cash }: Report): string[] {
  if (!cash?.total || cash.total === cash.tokenBilled) return [];
  const parts = [
    [cash.seatFee, 'of seats'],
    [cash.tokenBilled, 'of token-billed cost'],
    [cash.seatBillDifference, 'more billed for seats'],
    [cash.tokenBillDifference, 'more billed for tokens'],
    [cash.otherCharges, 'of other charges'],
  ];
  const known = parts.every(([usd]) => usd !== null) ? parts.filter(([usd]) => Number(usd) !== 0) : [];
  const list = new Intl.ListFormat('en-GB').format(
    known.map(([usd, what]) => `${dollars(usd as string)} ${what}`),
  );
  return [`Cash is ${cash.isSpread ? 'about ' : ''}${dollars(cash.total)}${list && `: ${list}`}.`];
}

function totalOf({
  requests,
  cost,
  tokenBilledCost,
  subscriptionValue,
  unknownBillingCost,
}: Figures): string[] {
  const parts = [tokenBilledCost, subscriptionValue, unknownBillingCost];
  const known = byBilling(tokenBilledCost ?? '0', subscriptionValue ?? '0', unknownBillingCost ?? '0');
  if (!parts.includes(null)) return [`${countOf(requests, 'request')} cost ${known}.`];
  return [
    `${countOf(requests, 'request')} cost ${dollars(cost)} at token prices${parts.some(Number) ? `, with ${known}` : ''}.`,
    `How ${parts.some(Number) ? 'the rest' : 'it'} was paid is withheld, since that would give away what a few people spent.`,
  ];
}

function comparisonOf({ total, before: { from, to, total: before } }: Report): string[] {
  if (!before) return [`Too few people spent from ${from} to ${to} to compare with those days.`];
  const kinds = [
    ['tokenBilledCost', 'token-billed cost'],
    ['subscriptionValue', 'subscription value'],
    ['unknownBillingCost', 'unknown billing'],
  ] as const;
  const changes = kinds.flatMap(([kind, name]) => {
    const [now, then] = [total[kind], before[kind]];
    return now && then && (Number(now) !== 0 || Number(then) !== 0) ? `${name} is ${change(now, then)}` : [];
  });
  return changes.length === 0
    ? []
    : [`Against ${from} to ${to}, ${new Intl.ListFormat('en-GB').format(changes)}.`];
}

function narrationOf({ narration, overhead }: Figures): string[] {
  if (narration.cost === null)
    return ['Narration is withheld, since it would give away what a few people spent.'];
  if (narration.ofRequests === null) {
    return Number(narration.cost) === 0
      ? ["Narration's share is unknown: no request of Claude Code named its source."]
      : [`Narration: ${dollars(narration.cost)}. Its share is withheld.`];
  }
  const shares: [number | null, string][] = [
    [narration.ofCost, 'cost'],
    [narration.ofRequests, 'requests'],
    [narration.ofTokens, 'tokens'],
  ];
  const known = shares
    .filter(([share]) => share !== null)
    .map(([share, whole]) => `${percent(share)} of ${whole}`);
  return [
    narration.ofRequests === 0
      ? 'Narration: none.'
      : `Narration: ${dollars(narration.cost)}, or ${known.join(', ')}.`,
    `All overhead: ${overhead.cost === null ? 'withheld' : dollars(overhead.cost)}${overhead.ofCost ? `, or ${percent(overhead.ofCost)} of cost` : ''}.`,
  ];
}

function adviceOf({ member, step, alternative }: Advice, rank: number, columns: number): string[] {
  const linesOf = ({ summary, inferred, setting, warning, estimated, saving }: Step, lead = ''): string[] => {
    const saved = byBilling(saving.cash, saving.subscriptionValue, saving.unknownBilling);
    const effect = `It would have saved ${saved}${estimated ? ' (an estimate)' : ''}.`;
    return [
      ...wrapped(
        [lead + summary, inferred && 'The cause is inferred.', effect, warning].filter(Boolean).join(' '),
        columns,
        INDENT,
      ),
      `${INDENT}  ${setting}`,
    ];
  };
  return [`${rank}. ${member.label}`, ...linesOf(step), ...(alternative ? linesOf(alternative, 'Or: ') : [])];
}

function followedOf({ member, step }: Advice): string {
  return `Already done by ${member.label}: ${step.summary}`;
}

/** What the figures above leave out. Someone who is away leaves no gap in them. */
function gapsOf({ findings, pendingBatches, advice, rows }: Report): string[] {
  return [
    ...findings.filter(({ kind }) => kind !== 'SILENT_MEMBERS').map(({ summary }) => summary),
    pendingBatches > 0 && 'Some telemetry is still being worked in, so these figures may change.',
    rows.some(({ spend }) => spend === null) && 'A withheld row would give away what a few people spent.',
    advice === null && 'This organisation is aggregate-only, so members get advice with their own keys.',
  ].flatMap((note) => (note === false ? [] : `Note: ${note}`));
}
