import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../api';
import { DEFINITIONS, longDay, money, NO_FIGURE, percent, shortDay, shortMoney } from '../../format';
import { useViewer } from '../../state';
import { Chart, Figure, Figures, Notice, type Series } from '../../ui';

export const STANDING = graphql(`
  fragment Standing on BudgetStanding {
    label spent limit extra remaining ofLimit forecast runsOutOn uncountedUnknownBilling: uncountedUnknownBillingOrNull
    days { day cumulative forecast }
  }
`);

/** One standing over its period: what is spent so far, where that is heading, and the limit. */
export function BurnDown({ standing }: { standing: ResultOf<typeof STANDING> }): ReactNode {
  const { today } = useViewer().org;
  const { spent, limit, extra, remaining, ofLimit, forecast, runsOutOn, uncountedUnknownBilling, days } =
    standing;
  const isOver = Number(remaining) < 0;
  const hasRunOut = ofLimit >= 1;
  const line = (name: string, color: string, kind: Series['kind'], values: (string | null)[]): Series => ({
    name,
    color,
    kind,
    values: values.map((value) => (value === null ? null : Number(value))),
  });
  return (
    <>
      <Figures>
        <Figure name="Spent" means="What the budget counts, in this period." value={money(spent)}>
          {percent(ofLimit)} of {money(limit)}
          {Number(extra) > 0 && `, with an extra of ${money(extra)}`}
        </Figure>
        <Figure
          name={isOver ? 'Over by' : 'Remaining'}
          means="The difference between the limit and what is spent."
          value={money(remaining.replace('-', ''))}
        />
        {(days.at(-1)?.day ?? today) >= today && (
          <Figure
            name="Forecast"
            means={DEFINITIONS.forecast}
            estimate={forecast && DEFINITIONS.forecast}
            value={money(forecast)}
          >
            {forecast === null && 'Too little history'}
          </Figure>
        )}
        <Figure
          name={hasRunOut ? 'Ran out' : 'Runs out'}
          means="The day on which the limit was reached, or is forecast to be."
          estimate={runsOutOn && !hasRunOut && DEFINITIONS.forecast}
          value={runsOutOn ? shortDay(runsOutOn) : NO_FIGURE}
        >
          {!runsOutOn && !hasRunOut && forecast !== null && 'Not in this period'}
        </Figure>
      </Figures>
      {Number(uncountedUnknownBilling) > 0 && (
        <Notice tone="warn" title={`${money(uncountedUnknownBilling)} of unknown billing is not counted`}>
          It may belong here. A roster or a default billing mode sorts it into token-billed cost and
          subscription value.
        </Notice>
      )}
      {days.length > 1 && (
        <Chart
          label="Spend against the limit"
          height={220}
          points={days.map(({ day }) => ({ tick: shortDay(day), title: longDay(day) }))}
          series={[
            line(
              'Spent so far',
              'var(--main)',
              'area',
              days.map(({ cumulative }) => cumulative),
            ),
            ...(forecast === null
              ? []
              : [
                  line(
                    'Forecast',
                    'var(--subagent)',
                    'dashed',
                    days.map((day) => day.forecast),
                  ),
                ]),
            line(
              'Limit',
              'var(--compaction)',
              'dashed',
              days.map(() => limit),
            ),
          ]}
          format={money}
          formatTick={shortMoney}
        />
      )}
    </>
  );
}
