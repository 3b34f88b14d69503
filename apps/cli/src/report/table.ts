import { aligned, GAP } from '../columns';
import { dollars, thousands } from '../wording';
import { hasShares, percent } from './wording';
import type { Figures, Report } from './report';

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const MAX_BAR_WIDTH = 24;
const MIN_BAR_WIDTH = 8;
const MAX_LABEL_WIDTH = 40;

/** The labels, then the figures aligned right, then a bar for the cost. */
export function tableOf(report: Report, columns: number): string[] {
  const { by, rows, other } = report;
  const showsShare = by !== 'CATEGORY' && by !== 'SOURCE' && hasShares(report);
  const isEnum = by === 'CATEGORY' || by === 'BILLING_MODE';
  const listed: [string, Figures | null][] = rows.map(({ label, spend }) => [
    isEnum ? inWords(label) : shortened(label),
    spend,
  ]);
  if (other) listed.push(['(the rest)', other]);

  const cells = [
    [inWords(by), 'Cost', 'Requests', ...(showsShare ? ['Narration'] : [])],
    ...listed.map(([label, spend]) =>
      spend
        ? [
            label,
            dollars(spend.cost),
            thousands(spend.requests),
            ...(showsShare ? [percent(spend.narration.ofCost)] : []),
          ]
        : [label, 'withheld'],
    ),
  ];
  const [heading = '', ...lines] = aligned(cells);

  const costs = listed.map(([, spend]) => Number(spend?.cost ?? 0));
  const largest = Math.max(...costs);
  const width = Math.max(MIN_BAR_WIDTH, Math.min(MAX_BAR_WIDTH, columns - heading.length - GAP.length));
  return [
    heading,
    ...lines.map((line, index) => (line + GAP + barOf(costs[index] ?? 0, largest, width)).trimEnd()),
  ];
}

/** Any cost at all shows. */
function barOf(cost: number, largest: number, width: number): string {
  const eighths = cost === 0 ? 0 : Math.max(1, Math.round((cost / largest) * width * 8));
  return '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}

function inWords(name: string): string {
  return name.charAt(0) + name.slice(1).toLowerCase().replace('_', ' ');
}

function shortened(label: string): string {
  const characters = [...label];
  return characters.length > MAX_LABEL_WIDTH
    ? `${characters.slice(0, MAX_LABEL_WIDTH - 1).join('')}…`
    : label;
}
