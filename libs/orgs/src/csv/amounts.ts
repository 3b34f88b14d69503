import { Refusal } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';

type Mark = '.' | ',';

export const MAX_FEE_NANOS = parseUsd('1000000') as bigint;
const SPELLINGS: Record<Mark, RegExp> = {
  '.': /^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/,
  ',': /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
};

/** What the amount is with each decimal mark. */
function readings(cell: string): Record<Mark, bigint | undefined> {
  // The accounting format writes nothing as "$ -".
  const figure = cell.replace(/^\$ ?-$/, '0').replace(/usd|(?:us)?\$|[ '’]/gi, '');
  const withMark = (mark: Mark): bigint | undefined => {
    const [, whole, fraction = '0'] = SPELLINGS[mark].exec(figure) ?? [];
    return whole === undefined ? undefined : parseUsd(`${whole.replace(/\D/g, '')}.${fraction.slice(0, 9)}`);
  };
  return { '.': withMark('.'), ',': withMark(',') };
}

/** Reads the amounts of one file, as nano-dollars. Its other amounts settle what "1.200" means. */
export function amountReader(cells: string[], separator: string): (cell: string) => bigint {
  const amounts = new Map([...new Set(cells)].map((cell) => [cell, readings(cell)]));
  const proves = (mark: Mark, other: Mark): boolean =>
    [...amounts.values()].some((amount) => amount[mark] !== undefined && amount[other] === undefined);
  const [point, comma] = [proves('.', ','), proves(',', '.')];

  const choose = (cell: string, amount: Record<Mark, bigint | undefined>): bigint | undefined => {
    if (amount['.'] === undefined || amount[','] === undefined || amount['.'] === amount[','])
      return amount['.'] ?? amount[','];
    if (point !== comma) return amount[point ? '.' : ','];
    // Spreadsheets that write decimal commas put no comma between cells, and no dollar sign in front.
    if (!comma && cell.includes(',') && (separator === ',' || cell.startsWith('$'))) return amount['.'];
    throw new Refusal(
      'BAD_USER_INPUT',
      'is ambiguous: its mark could set off thousands or decimals. Write it like 1200.00.',
    );
  };
  return (cell) => {
    const nanos = choose(cell, amounts.get(cell) ?? readings(cell));
    if (nanos !== undefined && nanos <= MAX_FEE_NANOS) return nanos;
    throw new Refusal(
      'BAD_USER_INPUT',
      'is not an amount of US dollars from 0 to 1,000,000, such as 1200.00.',
    );
  };
}
