import type { ReactNode } from 'react';
import { graphql, type ResultOf, type Warning } from '../../../api';
import { money, monthName, NO_FIGURE, openRange, signedMoney, words } from '../../../format';
import { Table, Warnings } from '../../../ui';

/** `POST /v1/roster` answers in the same shape. */
export const OUTCOME = graphql(`
  fragment Outcome on RosterOutcome {
    people newMembers
    changes { member fact vendor from to before after }
    seatFees {
      closedMonths months { month difference }
      changes { member vendor from to difference before { monthlyFee team } after { monthlyFee team } }
    }
  }
`);

export type Outcome = ResultOf<typeof OUTCOME> & { warnings: Warning[] };
type SeatFees = Outcome['seatFees'];

/** What an edit would do, in facts and in dollars. */
export function Preview({ changes, seatFees, warnings }: Outcome): ReactNode {
  return (
    <>
      <Warnings warnings={warnings} />
      <Table
        label="What would change"
        rows={changes}
        pageSize={10}
        empty="The roster says all of this already."
        columns={[
          { name: 'Member', cell: whoAndWhen },
          {
            name: 'What',
            cell: ({ fact, vendor }) =>
              vendor ? `Seat with ${vendor}` : words(fact).replace('center', 'centre'),
          },
          { name: 'Before', cell: ({ before }) => before ?? NO_FIGURE },
          { name: 'After', cell: ({ after }) => after ?? NO_FIGURE },
        ]}
      />
      {seatFees.changes.length > 0 && <SeatChanges {...seatFees} />}
    </>
  );
}

function SeatChanges({ changes, months, closedMonths }: SeatFees): ReactNode {
  const totals = [
    ...(Number(closedMonths) ? [`${signedMoney(closedMonths)} in closed months, as an adjustment`] : []),
    ...months.map(({ month, difference }) => `${signedMoney(difference)} in ${monthName(month)}`),
  ];
  return (
    <>
      <Table
        label="What seats would cost"
        rows={changes}
        pageSize={10}
        columns={[
          { name: 'Seat of', cell: whoAndWhen },
          changes.some(({ vendor }) => vendor) && {
            name: 'Vendor',
            cell: ({ vendor }) => vendor ?? 'Anthropic',
          },
          { name: 'Before', cell: ({ before }) => charge(before) },
          { name: 'After', cell: ({ after }) => charge(after) },
          {
            name: 'In all',
            means: 'Over these days, where they have a first and a last.',
            numeric: true,
            optional: true,
            cell: ({ difference }) => signedMoney(difference),
          },
        ]}
      />
      <p>
        <b>Seat fees change by</b> {totals.join('; ')}.
      </p>
    </>
  );
}

function whoAndWhen(change: { member: string; from: string | null; to: string | null }): ReactNode {
  return (
    <>
      <span className="clip short">{change.member}</span>
      <span className="note">{openRange(change)}</span>
    </>
  );
}

function charge(seat: SeatFees['changes'][number]['after']): ReactNode {
  if (!seat) return 'No seat';
  return (
    <>
      {seat.monthlyFee === null ? 'An unknown fee' : `${money(seat.monthlyFee)} a month`}
      <span className="note">{seat.team ?? 'No team'}</span>
    </>
  );
}
