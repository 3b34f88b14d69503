import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../../api';
import { monthName } from '../../../format';
import { useViewer } from '../../../state';
import { Badge, Card, FormButton, Loaded, MonthField, Table } from '../../../ui';
import { COVERS } from './names';

const BOOKINGS = graphql(`
  query Bookings { org { bookings { vendor part billed fromMonth } vendorAccounts { vendor } } }
`);
const SET = graphql(`
  mutation SetBooking($input: SetBookingInput!) { setBooking(input: $input) { billed } }
`);

type Booking = ResultOf<typeof BOOKINGS>['org']['bookings'][number];

const wordFor = (billed: boolean): string => (billed ? 'as billed' : 'as measured');

export function Bookings({ month }: { month: string }): ReactNode {
  return (
    <Card
      title="What the statement books"
      lead="As billed, it takes the bills of all a vendor's accounts, and the difference from what was measured gets its own line."
    >
      <Loaded query={useApi(BOOKINGS, {})}>
        {({ org: { bookings, vendorAccounts } }) => (
          <Table
            label="What the statement books"
            rows={[...new Set([...vendorAccounts, ...bookings].map(({ vendor }) => vendor))]}
            rowKey={(vendor) => vendor}
            empty="What was measured. A vendor that has an account can be booked as billed."
            columns={[
              { name: 'Vendor', cell: (vendor) => vendor },
              ...(['TOKENS', 'SEATS'] as const).map((part) => ({
                name: COVERS[part],
                cell: (vendor: string) => (
                  <Choice vendor={vendor} part={part} month={month} bookings={bookings} />
                ),
              })),
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

interface ChoiceProps {
  vendor: string;
  part: Schema<'BookedPart'>;
  month: string;
  /** Earliest first. */
  bookings: Booking[];
}

function Choice({ vendor, part, month, bookings }: ChoiceProps): ReactNode {
  const { isAdmin } = useViewer();
  const own = bookings.filter((booking) => booking.vendor === vendor && booking.part === part);
  const billed = own.findLast(({ fromMonth }) => (fromMonth ?? '') <= month)?.billed ?? false;
  const change = own.find((booking) => (booking.fromMonth ?? '') > month && booking.billed !== billed);
  return (
    <>
      <div className="row">
        <Badge tone={billed ? 'good' : undefined}>{wordFor(billed)}</Badge>
        {isAdmin && (
          <FormButton
            label="Change"
            title={`Book ${COVERS[part].toLowerCase()} from ${vendor} ${wordFor(!billed)}`}
            kind="plain"
            submit={`Book ${wordFor(!billed)}`}
            onSubmit={(fields) =>
              mutate(SET, { input: { vendor, part, billed: !billed, fromMonth: fields.text('fromMonth') } })
            }
          >
            <MonthField
              name="fromMonth"
              label="First month"
              hint="It holds from then on, over any later choice. What it changes in a closed month is an adjustment."
              defaultValue={month}
              required
            />
          </FormButton>
        )}
      </div>
      {change?.fromMonth && (
        <span className="note">
          From {monthName(change.fromMonth)} {wordFor(change.billed)}
        </span>
      )}
    </>
  );
}
