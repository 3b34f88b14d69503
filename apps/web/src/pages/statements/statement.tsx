import type { ReactNode } from 'react';
import { graphql, mutate, useApi } from '../../api';
import { CASH_PARTS, DEFINITIONS, moment, money, monthName, plural, signedMoney } from '../../format';
import { useViewer } from '../../state';
import { Badge, Card, CheckField, Figure, Figures, FormButton, Loaded, Notice } from '../../ui';
import { Caveats } from './caveats';
import { causesInWords, Entries } from './entries';
import { MonthStepper, useMonth } from './month';
import { AMOUNTS, CASH_TO_BOOK, StatementRows } from './statement-rows';

/** Apart from the amounts, since a month can be closed even where it is too small to show. */
const STATE = graphql(`
  query StatementState($month: String!) { org { statement(month: $month) { closedAt restating waitingBatches caveats { kind summary } } } }
`);
const TOTAL = graphql(
  `
  query StatementTotal($month: String!) {
    org { statement(month: $month) { total { ...Amounts } adjustment { cash: cashOrNull } adjustedMonths adjustmentCauses } }
  }
`,
  [AMOUNTS],
);
const CLOSE = graphql(`
  mutation CloseMonth($month: String!, $despite: Boolean!) { closeMonth(month: $month, despiteFailedBatches: $despite) { closedAt } }
`);

const hasFailed = ({ caveats }: { caveats: { kind: string }[] }): boolean =>
  caveats.some(({ kind }) => kind === 'FAILED_BATCHES');

export function Statement(): ReactNode {
  const { isAdmin, org } = useViewer();
  const { month, isOver } = useMonth();
  const stateQuery = useApi(
    STATE,
    { month },
    {
      changesSoon: ({ org }) =>
        org.statement.restating || (org.statement.waitingBatches > 0 && !hasFailed(org.statement)),
    },
  );
  const state = stateQuery.loading ? undefined : stateQuery.data?.org.statement;

  return (
    <>
      <div className="entry-head">
        <div className="row">
          <MonthStepper />
          {state?.closedAt ? (
            <Badge tone="good">closed {moment(state.closedAt, org.timeZone)}</Badge>
          ) : (
            state && <Badge>{isOver ? 'open' : 'not over yet'}</Badge>
          )}
        </div>
        {isAdmin && isOver && state && !state.closedAt && (
          <FormButton
            label="Close the month"
            title={`Close ${monthName(month)}`}
            kind="primary"
            onSubmit={(fields) => mutate(CLOSE, { month, despite: fields.checked('despite') })}
          >
            <p>
              Its statement is then frozen, for good. Late telemetry, and changes to bills, prices or the
              roster, appear as adjustments in the next open month.
            </p>
            {hasFailed(state) && (
              <CheckField name="despite" label="Close it without the batches that could not be written" />
            )}
          </FormButton>
        )}
      </div>
      <Loaded query={stateQuery} height={420}>
        {({
          org: {
            statement: { restating, waitingBatches, caveats },
          },
        }) =>
          restating ? (
            <Notice tone="warn" title="History is being restated">
              A change has reached only some of this month's requests. The statement shows once it has reached
              them all.
            </Notice>
          ) : (
            <>
              {waitingBatches > 0 && (
                <Notice tone="warn" title="Don't book it yet">
                  Some of its telemetry has arrived and is not counted yet:{' '}
                  {plural(waitingBatches, 'batch', 'batches')}.
                </Notice>
              )}
              <Caveats caveats={caveats} month={month} />
              <Amounts month={month} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Amounts({ month }: { month: string }): ReactNode {
  return (
    <Loaded query={useApi(TOTAL, { month })} height={420}>
      {({
        org: {
          statement: { total, adjustment, adjustedMonths, adjustmentCauses },
        },
      }) => (
        <>
          <Card>
            <Figures>
              <Figure name="Cash to book" means={CASH_TO_BOOK} value={money(total.cash)}>
                {adjustedMonths.length > 0 &&
                  `With ${adjustment?.cash ? signedMoney(adjustment.cash) : 'an adjustment'} for ${adjustedMonths.map(monthName).join(', ')}${causesInWords(adjustmentCauses)}`}
              </Figure>
              {CASH_PARTS.map(
                ({ key, name, onlyIfAny }) =>
                  (!onlyIfAny || total[key] !== '0.00') && (
                    <Figure key={key} name={name} means={DEFINITIONS[key]} value={money(total[key])} />
                  ),
              )}
            </Figures>
            <Figures>
              <Figure
                name="Subscription value"
                means={DEFINITIONS.subscriptionValue}
                value={money(total.subscriptionValue)}
              >
                Not cash
              </Figure>
              {total.unknownBilling !== '0.00' && (
                <Figure
                  name="Unknown billing"
                  means={DEFINITIONS.unknownBilling}
                  value={money(total.unknownBilling)}
                >
                  Not in the cash
                </Figure>
              )}
            </Figures>
          </Card>
          <StatementRows month={month} />
          <Entries month={month} />
        </>
      )}
    </Loaded>
  );
}
