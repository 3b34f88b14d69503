import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../../../api';
import { BILLING_NAMES, money, NO_FIGURE, openRange, PLAN_NAMES } from '../../../format';
import { useSearchBox } from '../../../parts/search-box';
import { Card, Loaded, Table } from '../../../ui';
import { RosterFile } from './file';
import { RosterForm } from './form';

const ROSTER = graphql(`
  query Roster {
    org { roster { member { id label } periods { from to team costCenter plan monthlyFee listFee billingOverride otherSeats { vendor monthlyFee } } } }
  }
`);

type Entry = ResultOf<typeof ROSTER>['org']['roster'][number];

const rowsOf = ({ member, periods }: Entry) =>
  periods.map((period, index) => ({ ...period, member: index === 0 ? member : undefined }));

export function Roster(): ReactNode {
  const [searchBox, matches] = useSearchBox('Find a member');
  return (
    <>
      <RosterFile />
      <Card
        title="Roster"
        lead="Teams, cost centres and seats are dated, so a move or an upgrade changes only the days after it."
        actions={
          <>
            {searchBox}
            <RosterForm />
          </>
        }
      >
        <Loaded query={useApi(ROSTER, {})} height={320}>
          {({ org: { roster } }) => (
            <Table
              label="Roster"
              rows={roster.filter(({ member }) => matches(member.label)).flatMap(rowsOf)}
              empty="There is nobody to show."
              columns={[
                {
                  name: 'Member',
                  cell: (period) => (
                    <>
                      <span className="clip short">{period.member?.label}</span>
                      <span className="note">{openRange(period)}</span>
                    </>
                  ),
                },
                {
                  name: 'Team',
                  cell: ({ team, costCenter }) => (
                    <>
                      {team ?? NO_FIGURE}
                      <span className="note">{costCenter}</span>
                    </>
                  ),
                },
                {
                  name: 'Seat',
                  means: "The roster's own fee, or else the plan's list price.",
                  cell: ({ plan, monthlyFee, listFee, billingOverride, otherSeats }) => (
                    <>
                      {plan ? PLAN_NAMES[plan] : otherSeats.length === 0 && NO_FIGURE}
                      {(monthlyFee !== null || (plan && plan !== 'API')) && (
                        <span className="note">
                          {(monthlyFee ?? listFee)
                            ? `${money(monthlyFee ?? listFee)} a month`
                            : 'No fee is known'}
                        </span>
                      )}
                      {otherSeats.map((seat) => (
                        <span key={seat.vendor} className="note">
                          {seat.vendor}: {money(seat.monthlyFee)} a month
                        </span>
                      ))}
                      {billingOverride && (
                        <span className="note">Override: {BILLING_NAMES[billingOverride].toLowerCase()}</span>
                      )}
                    </>
                  ),
                },
                { name: '', cell: ({ member }) => member && <RosterForm member={member} /> },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
