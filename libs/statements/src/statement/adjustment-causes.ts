import { groupedBy, type Rows, sumOf } from '@tokentab/platform';
import type { Figure, Line } from './lines';

type Cause = Rows.AdjustmentCause;

const movesUse = ({ cents }: Line): boolean =>
  Boolean(cents.tokenBilled || cents.subscriptionValue || cents.unknownBilling);

/**
 * Gives each changed line what can have moved its figures, of all that has happened to its month.
 * `repriced` has the vendor of each contract term that the month has, and null for a term for all of them.
 */
export function withCauses(changed: Line[], noted: Cause[], repriced: (string | null | undefined)[]): Line[] {
  return [...groupedBy(changed, ({ vendor }) => vendor)].flatMap(([vendor, own]) => {
    // A month notes that a price changed, and not whose.
    const isOthersPrice =
      vendor !== '' && repriced.length > 0 && repriced.every((each) => each && each !== vendor);
    const hasOtherCause = noted.some((cause) => !['PRICE', 'BILL', 'CHARGE'].includes(cause));
    const isExplained = hasOtherCause || !own.some(movesUse);
    return ofOneVendor(
      own,
      isOthersPrice && isExplained ? noted.filter((cause) => cause !== 'PRICE') : noted,
    );
  });
}

function ofOneVendor(lines: Line[], noted: Cause[]): Line[] {
  const firstOf = (...likely: Cause[]): Cause[] =>
    likely.filter((cause) => noted.includes(cause)).slice(0, 1);
  const netsOut = (...figures: Figure[]): boolean =>
    sumOf(lines, ({ cents }) => sumOf(figures, (figure) => cents[figure])) === 0n;
  const onUse = noted.filter((cause) => cause !== 'BILL' && cause !== 'CHARGE');
  const onSeats = firstOf('ROSTER', 'RELEASE');
  const ofAnyUse = lines.some(movesUse) ? onUse : [];
  const ofAnySeat = lines.some(({ cents }) => cents.seatFee) ? onSeats : [];
  const isSameCash = netsOut('tokenBilled', 'tokenBillDifference', 'seatFee', 'seatBillDifference');
  const [isSameForTokens, isSameForSeats] = [
    isSameCash || netsOut('tokenBilled', 'tokenBillDifference'),
    isSameCash || netsOut('seatFee', 'seatBillDifference'),
  ];
  // Shares of a bill also move when anyone's use or seat does, but then they add up to nothing.
  const ofShare = (reshared: Cause[], isSame: boolean): Cause[] =>
    isSame && reshared.length > 0 ? reshared : [...reshared, ...firstOf('BILL')];
  const placeless = ({ memberId, chargeId }: Line): string => `${memberId} ${chargeId ?? 0}`;
  const places = groupedBy(lines, placeless);

  return lines.map((line) => {
    const { cents } = line;
    const ofMove = (places.get(placeless(line))?.length ?? 0) > 1 ? firstOf('ROSTER') : [];
    const own = [
      ...(movesUse(line) ? onUse : []),
      ...(cents.seatFee ? onSeats : []),
      ...(cents.otherCharges ? [...firstOf('CHARGE', 'ROSTER'), ...ofMove] : []),
      ...(cents.tokenBillDifference
        ? ofShare([...ofAnyUse, ...ofMove, ...(isSameCash ? ofAnySeat : [])], isSameForTokens)
        : []),
      ...(cents.seatBillDifference ? ofShare([...ofAnySeat, ...ofMove], isSameForSeats) : []),
    ];
    const causes = own.length > 0 ? own : onUse;
    return { ...line, causes: causes.length > 0 ? [...new Set(causes)].sort() : ['CORRECTION'] };
  });
}
