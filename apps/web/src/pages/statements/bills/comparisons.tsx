import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../../api';
import { money, monthName, percent, plural, shortDay, signedMoney } from '../../../format';
import { WithheldNote } from '../../../parts/withheld-note';
import { useChoice, useViewer } from '../../../state';
import { Badge, Card, ConfirmButton, Empty, Figure, Figures, Loaded, Notice, Table, Tabs } from '../../../ui';
import { COVERS, REPORTS } from './names';

const COMPARISONS = graphql(`
  query Invoices($month: String!) {
    org { invoiceComparisons(month: $month) {
      account { id name vendor } source covers isBooked month groupings missingDays measuredOnMissingDays byLocalDay seatFees: seatFeesOrNull
      total { billed: billedOrNull measured: measuredOrNull gap: gapOrNull }
      causes { summary amount explains } unexplained
    } }
  }
`);
const ROWS = graphql(`
  query InvoiceRows($month: String!, $source: InvoiceSource!, $accountId: ID!, $by: InvoiceGrouping!) {
    org { invoiceComparisons(month: $month, source: $source, accountId: $accountId) {
      rows(by: [$by]) { other utcDay model member { label } amounts { billed: billedOrNull measured: measuredOrNull gap: gapOrNull } }
    } }
  }
`);
const REMOVE = graphql(`
  mutation RemoveInvoice($month: String!, $source: InvoiceSource!, $accountId: ID!) { removeInvoice(month: $month, source: $source, accountId: $accountId) }
`);

type Comparison = ResultOf<typeof COMPARISONS>['org']['invoiceComparisons'][number];

const GROUPINGS = { MODEL: 'Model', DAY: 'UTC day', MEMBER: 'Person' };

const titleOf = ({ account, source, covers }: Comparison): string =>
  `${account.name}: ${source === 'TOTAL' ? `total for ${COVERS[covers].toLowerCase()}` : REPORTS[source]}`;

/** What each source billed each account, against what was measured. */
export function Comparisons({ month }: { month: string }): ReactNode {
  return (
    <Loaded query={useApi(COMPARISONS, { month })} height={320}>
      {({ org: { invoiceComparisons } }) =>
        invoiceComparisons.length > 0 ? (
          invoiceComparisons.map((comparison) => <ComparisonCard key={titleOf(comparison)} {...comparison} />)
        ) : (
          <Card>
            <Empty title={`No bill is loaded for ${monthName(month)}`}>
              With one of Anthropic's reports, or an invoice's total, this shows what was billed against what
              was measured.
            </Empty>
          </Card>
        )
      }
    </Loaded>
  );
}

function ComparisonCard(comparison: Comparison): ReactNode {
  const { isAdmin } = useViewer();
  const {
    account,
    source,
    month,
    total,
    isBooked,
    missingDays,
    measuredOnMissingDays,
    byLocalDay,
    seatFees,
  } = comparison;
  return (
    <Card
      title={titleOf(comparison)}
      actions={
        <>
          <Badge tone={isBooked ? 'good' : undefined}>{isBooked ? 'booked' : 'not booked'}</Badge>
          {isAdmin && (
            <ConfirmButton
              label="Remove"
              onSubmit={() => mutate(REMOVE, { month, source, accountId: account.id })}
            >
              <p>
                {source === 'TOTAL'
                  ? `This forgets every total of ${account.name} for ${monthName(month)}, for tokens and for seats. You can type them again.`
                  : `This forgets what it says about ${monthName(month)}. You can load it again.`}
              </p>
            </ConfirmButton>
          )}
        </>
      }
    >
      <Figures>
        <Figure
          name="Billed"
          means="What this source says."
          estimate={source === 'USAGE_REPORT' && "The usage report's costs are Anthropic's estimates."}
          value={money(total.billed)}
        />
        <Figure
          name="Measured"
          means={`The token-billed cost at ${account.vendor} on the UTC days that the source covers, and the roster's fees where it is for seats.`}
          value={money(total.measured)}
        >
          {comparison.covers === 'BOTH' && seatFees && `With ${money(seatFees)} of seat fees`}
        </Figure>
        <Figure name="Gap" means="Billed less measured." value={signedMoney(total.gap)}>
          {total.gap !== null &&
            Number(total.billed) > 0 &&
            `${percent(Math.abs(Number(total.gap)) / Number(total.billed))} of the bill`}
        </Figure>
      </Figures>
      <WithheldNote shown={total.gap === null} />
      {missingDays.length > 0 && (
        <Notice tone="warn" title={`It says nothing about ${plural(missingDays.length, 'day')}`}>
          They are left out
          {measuredOnMissingDays && `, with the ${money(measuredOnMissingDays)} that was measured on them`}.
        </Notice>
      )}
      {byLocalDay && (
        <Notice>
          This month's requests were purged, so the measured days are the organisation's, not UTC's.
        </Notice>
      )}
      <Causes {...comparison} />
      {comparison.groupings.length > 0 && <Rows {...comparison} />}
    </Card>
  );
}

function Causes(comparison: Comparison): ReactNode {
  const { causes, unexplained } = comparison;
  if (causes.length === 0)
    return (
      Number(unexplained) !== 0 && (
        <p className="muted small">No cause is known, so all of the gap is unexplained.</p>
      )
    );
  const hasAmounts = unexplained !== null;
  return (
    <Table
      label={`${titleOf(comparison)}, likely causes`}
      rows={causes}
      columns={[
        {
          name: 'Likely cause',
          cell: ({ summary }) => summary,
          total: hasAmounts ? 'Unexplained' : undefined,
        },
        causes.some(({ amount }) => amount !== null) && {
          name: 'Concerns',
          means: 'How much it is about. Two causes can be about the same dollars.',
          numeric: true,
          optional: true,
          cell: ({ amount }) => money(amount),
        },
        hasAmounts && {
          name: 'Explains',
          means: 'Its part of the gap. With what is unexplained, these add up to the gap.',
          numeric: true,
          cell: ({ explains }) => signedMoney(explains),
          total: signedMoney(unexplained),
        },
      ]}
    />
  );
}

function Rows(comparison: Comparison): ReactNode {
  const { account, source, month, groupings } = comparison;
  const offered = Object.fromEntries(
    Object.entries(GROUPINGS).filter(([key]) => groupings.some((one) => one === key)),
  );
  const [by, setBy] = useChoice<Schema<'InvoiceGrouping'>>(`${source.toLowerCase()}_${account.id}`, offered);
  const none = { MODEL: 'No model', DAY: '', MEMBER: 'API keys' }[by];
  return (
    <>
      <div>
        <Tabs label="Rows" choices={offered} value={by} onChange={setBy} />
      </div>
      <Loaded query={useApi(ROWS, { month, source, accountId: account.id, by })}>
        {({ org }) => (
          <Table
            label={`${titleOf(comparison)}, billed against measured`}
            rows={org.invoiceComparisons[0]?.rows ?? []}
            columns={[
              {
                name: GROUPINGS[by],
                cell: ({ other, utcDay, model, member }) => (
                  <span className="clip short">
                    {other
                      ? 'Too small to show'
                      : utcDay
                        ? shortDay(utcDay)
                        : (model ?? member?.label ?? none)}
                  </span>
                ),
              },
              { name: 'Billed', numeric: true, cell: ({ amounts }) => money(amounts.billed) },
              {
                name: 'Measured',
                numeric: true,
                optional: true,
                cell: ({ amounts }) => money(amounts.measured),
              },
              { name: 'Gap', numeric: true, cell: ({ amounts }) => signedMoney(amounts.gap) },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
