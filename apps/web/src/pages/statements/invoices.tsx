import type { ReactNode } from 'react';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { money, monthName, percent, plural, shortDay, signedMoney } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { useChoice, useViewer } from '../../state';
import { Card, ConfirmButton, Empty, Figure, Figures, Loaded, Notice, Table, Tabs } from '../../ui';
import { LoadInvoice } from './load-invoice';
import { MonthStepper, useMonth } from './month';

const COMPARISONS = graphql(`
  query Invoices($month: String!) {
    org { invoiceComparisons(month: $month) {
      source month groupings missingDays measuredOnMissingDays byLocalDay seatFees: seatFeesOrNull
      total { billed: billedOrNull measured: measuredOrNull gap: gapOrNull } causes { kind summary }
    } }
  }
`);
const ROWS = graphql(`
  query InvoiceRows($month: String!, $source: InvoiceSource!, $by: InvoiceGrouping!) {
    org { invoiceComparisons(month: $month, source: $source) {
      rows(by: [$by]) { other utcDay model member { label } amounts { billed: billedOrNull measured: measuredOrNull gap: gapOrNull } }
    } }
  }
`);
const REMOVE = graphql(`
  mutation RemoveInvoice($month: String!, $source: InvoiceSource!) { removeInvoice(month: $month, source: $source) }
`);

type Comparison = ResultOf<typeof COMPARISONS>['org']['invoiceComparisons'][number];

const SOURCES: Record<Schema<'InvoiceSource'>, string> = {
  COST_REPORT: "Anthropic's cost report",
  USAGE_REPORT: "Anthropic's Claude Code usage report",
  TOTAL: "The invoice's total",
};
const GROUPINGS = { MODEL: 'Model', DAY: 'UTC day', MEMBER: 'Person' };

export function Invoices(): ReactNode {
  const { isAdmin } = useViewer();
  const { month } = useMonth();
  return (
    <>
      <MonthStepper />
      <Loaded query={useApi(COMPARISONS, { month })} height={320}>
        {({ org: { invoiceComparisons } }) =>
          invoiceComparisons.length > 0 ? (
            invoiceComparisons.map((comparison) => <ComparisonCard key={comparison.source} {...comparison} />)
          ) : (
            <Card>
              <Empty title={`Nothing is loaded for ${monthName(month)}`}>
                With one of Anthropic's reports, or an invoice's total, this shows what was billed against
                what was measured.
              </Empty>
            </Card>
          )
        }
      </Loaded>
      {isAdmin && <LoadInvoice />}
    </>
  );
}

function ComparisonCard(comparison: Comparison): ReactNode {
  const { isAdmin } = useViewer();
  const { source, month, total, causes, missingDays, measuredOnMissingDays, byLocalDay, seatFees } =
    comparison;
  return (
    <Card
      title={SOURCES[source]}
      actions={
        isAdmin && (
          <ConfirmButton label="Remove" onSubmit={() => mutate(REMOVE, { month, source })}>
            <p>This forgets what it says about {monthName(month)}. You can load it again.</p>
          </ConfirmButton>
        )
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
          means="Claude Code's token-billed cost at Anthropic, on the UTC days that the source covers. Bedrock, Vertex and Foundry are left out."
          value={money(total.measured)}
        >
          {seatFees && `With ${money(seatFees)} of seat fees`}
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
      {causes.length > 0 && (
        <Notice title="Likely causes">
          {causes.map(({ kind, summary }) => (
            <p key={kind}>{summary}</p>
          ))}
        </Notice>
      )}
      {comparison.groupings.length > 0 && <Rows {...comparison} />}
    </Card>
  );
}

function Rows({ source, month, groupings }: Comparison): ReactNode {
  const offered = Object.fromEntries(
    Object.entries(GROUPINGS).filter(([key]) => groupings.some((one) => one === key)),
  );
  const [by, setBy] = useChoice<Schema<'InvoiceGrouping'>>(source.toLowerCase(), offered);
  const none = { MODEL: 'No model', DAY: '', MEMBER: 'API keys' }[by];
  return (
    <>
      <div>
        <Tabs label="Rows" choices={offered} value={by} onChange={setBy} />
      </div>
      <Loaded query={useApi(ROWS, { month, source, by })}>
        {({ org }) => (
          <Table
            label={`${SOURCES[source]}, billed against measured`}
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
