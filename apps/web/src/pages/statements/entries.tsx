import type { ReactNode } from 'react';
import { graphql, type Schema, useApi } from '../../api';
import { money, monthName, NO_FIGURE } from '../../format';
import { Card, Loaded, Table } from '../../ui';

const ENTRIES = graphql(`
  query StatementEntries($month: String!) {
    org { statement(month: $month) { month total { cash: cashOrNull } entries { vendor description forMonth causes amount } } }
  }
`);

const CAUSES: Record<Schema<'AdjustmentCause'>, string> = {
  BILL: 'a bill',
  CHARGE: 'a typed charge',
  PRICE: 'a contract price',
  IMPORT: 'an import',
  LATE_TELEMETRY: 'late telemetry',
  ROSTER: 'the roster',
  SETTINGS: 'a setting',
  RELEASE: "a new release's prices or rules",
  CORRECTION: 'a correction',
};

/** ", from a bill and late telemetry", to end a sentence about an adjustment. */
export const causesInWords = (causes: Schema<'AdjustmentCause'>[]): string =>
  causes.length > 0
    ? `, from ${new Intl.ListFormat('en-GB').format(causes.map((cause) => CAUSES[cause]))}`
    : '';

export function Entries({ month }: { month: string }): ReactNode {
  return (
    <Card title="What the cash is for" lead="By vendor and kind, to hold against the invoices.">
      <Loaded query={useApi(ENTRIES, { month })} height={160}>
        {({ org: { statement } }) => (
          <Table
            label="What the cash is for"
            rows={statement.entries}
            empty="There is no cash to book."
            columns={[
              { name: 'Vendor', cell: ({ vendor }) => vendor ?? NO_FIGURE, total: 'Total' },
              {
                name: 'For',
                cell: ({ description, forMonth, causes }) => (
                  <>
                    {description}
                    {forMonth !== statement.month && (
                      <span className="note">
                        Adjusts {monthName(forMonth)}
                        {causesInWords(causes)}
                      </span>
                    )}
                  </>
                ),
              },
              {
                name: 'Cash',
                numeric: true,
                cell: ({ amount }) => money(amount),
                total: money(statement.total.cash),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
