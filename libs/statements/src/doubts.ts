import { minimumOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type DayRange, groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { type Doubt, doubtedSeats } from '@tokentab/reports';
import { checkSeesWholeOrg } from './groups';

/** Doubted use, by what an admin can settle it for: an account, or else a key. */
export interface SeatDoubt {
  sign: Doubt['sign'];
  account: string | null;
  keyId: number | null;
  memberIds: number[];
  /** Null in aggregate-only mode, where it is mostly one person's. */
  cost: bigint | null;
}

export async function seatDoubts(reader: Reader, range: DayRange): Promise<SeatDoubt[]> {
  checkSeesWholeOrg(reader);
  const isNamed = minimumOf(reader) === undefined;
  const groups = groupedBy(await doubtedSeats(readerOfEveryone(reader), range), ({ sign, keyId, account }) =>
    sign === 'TOKEN_KEY' ? keyId : account,
  );
  const doubts = [...groups.values()].map((own) => {
    const { sign, keyId, account } = own[0] as Doubt;
    return {
      sign,
      ...(sign === 'TOKEN_KEY' ? { keyId, account: null } : { keyId: null, account }),
      memberIds: isNamed ? [...new Set(own.map(({ memberId }) => memberId))] : [],
      cost: isNamed ? sumOf(own, ({ costNanos }) => costNanos) : null,
    };
  });
  doubts.sort(
    (a, b) => (a.keyId ?? 0) - (b.keyId ?? 0) || String(a.account).localeCompare(String(b.account)),
  );
  return rankedBy(doubts, ({ cost }) => cost ?? 0n);
}
