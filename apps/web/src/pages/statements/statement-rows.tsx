import type { ReactNode } from 'react';
import { csvLink, graphql, type ResultOf, useApi } from '../../api';
import { CASH_PARTS, DEFINITIONS, money, signedMoney } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { useChoice, useViewer } from '../../state';
import { Card, type Column, DownloadLink, Loaded, Table, Tabs } from '../../ui';

export const AMOUNTS = graphql(`
  fragment Amounts on StatementAmounts {
    cash: cashOrNull seatFee: seatFeeOrNull tokenBilled: tokenBilledOrNull
    seatBillDifference: seatBillDifferenceOrNull tokenBillDifference: tokenBillDifferenceOrNull
    otherCharges: otherChargesOrNull subscriptionValue: subscriptionValueOrNull unknownBilling: unknownBillingOrNull
  }
`);
const ROWS = graphql(
  `
  query StatementRows($month: String!, $by: [StatementGrouping!]) {
    org { statement(month: $month) {
      total { ...Amounts } adjustment { cash: cashOrNull } adjustedMonths
      rows(by: $by) { other vendor member { label } team { name } costCenter { name } total { ...Amounts } adjustment { cash: cashOrNull } }
    } }
  }
`,
  [AMOUNTS],
);

type Statement = ResultOf<typeof ROWS>['org']['statement'];
type Row = Statement['rows'][number];

export const CASH_TO_BOOK = `${DEFINITIONS.cash} Adjustments for closed months are in it.`;

const GROUPINGS = { TEAM: 'Team', COST_CENTER: 'Cost centre', MEMBER: 'Member', VENDOR: 'Vendor' };
const WITHOUT_PEOPLE = { TEAM: GROUPINGS.TEAM, VENDOR: GROUPINGS.VENDOR };

export function StatementRows({ month }: { month: string }): ReactNode {
  const { seesPeople, isOverseer } = useViewer();
  const offered = seesPeople ? GROUPINGS : WITHOUT_PEOPLE;
  const [by, setBy] = useChoice<keyof typeof GROUPINGS>('by', offered);
  const query = useApi(ROWS, { month, by: by === 'MEMBER' ? ['MEMBER', 'TEAM'] : [by] });
  const csv = csvLink(`statements/${month}`, { by: by === 'MEMBER' ? null : by.toLowerCase() });
  return (
    <Card
      title="Chargeback"
      lead="In whole cents. However the rows are grouped, they add up to the total."
      actions={
        <>
          <Tabs label="Rows" choices={offered} value={by} onChange={setBy} />
          {isOverseer && <DownloadLink href={csv}>CSV</DownloadLink>}
          {isOverseer && <DownloadLink href={`/v1/focus/${month}.csv`}>FOCUS</DownloadLink>}
        </>
      }
    >
      <Loaded query={query} height={240}>
        {({ org: { statement } }) => (
          <Table
            label="Chargeback"
            rows={statement.rows}
            empty="Nothing was spent in this month, and the roster has no seat in it."
            columns={[
              { name: GROUPINGS[by], cell: (row) => nameOf(row, by), total: 'Total' },
              ...amountColumns(statement),
            ]}
          />
        )}
      </Loaded>
      <WithheldNote
        shown={query.data?.org.statement.rows.some(({ total }) => Object.values(total).includes(null))}
      />
    </Card>
  );
}

function nameOf({ other, vendor, member, team, costCenter }: Row, by: keyof typeof GROUPINGS): ReactNode {
  if (other) return `${by === 'VENDOR' ? 'Vendors' : 'Teams'} too small to show`;
  if (by === 'VENDOR') return vendor ?? 'Not split by vendor';
  if (by === 'COST_CENTER') return costCenter?.name ?? 'No cost centre';
  const teamName = team?.name ?? 'No team';
  if (!member) return teamName;
  return (
    <>
      <span className="clip">{member.label}</span>
      <span className="note">{teamName}</span>
    </>
  );
}

function amountColumns({ total, adjustment, adjustedMonths, rows }: Statement): (Column<Row> | false)[] {
  const column = (name: string, key: keyof Row['total'], means: string): Column<Row> => ({
    name,
    means,
    numeric: true,
    optional: key !== 'cash',
    cell: (row) => money(row.total[key]),
    total: money(total[key]),
  });
  return [
    ...CASH_PARTS.map(
      ({ key, name, onlyIfAny }) =>
        // A charge and a credit can cancel out in the total alone.
        (!onlyIfAny || total[key] !== '0.00' || rows.some((row) => Number(row.total[key]) !== 0)) &&
        column(name, key, DEFINITIONS[key]),
    ),
    column('Cash', 'cash', CASH_TO_BOOK),
    adjustedMonths.length > 0 && {
      name: 'Of which adjustment',
      means: 'The part of the cash that corrects closed months.',
      numeric: true,
      cell: (row) => signedMoney(row.adjustment?.cash),
      total: signedMoney(adjustment?.cash),
    },
    column('Subscription value', 'subscriptionValue', DEFINITIONS.subscriptionValue),
    total.unknownBilling !== '0.00' &&
      column('Unknown billing', 'unknownBilling', DEFINITIONS.unknownBilling),
  ];
}
