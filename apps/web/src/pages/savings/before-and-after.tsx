import type { ReactNode } from 'react';
import { graphql, type ResultOf, useApi } from '../../api';
import { count, dayRange, decimal, DEFINITIONS, isDay, money, plural, signedMoney } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { type SpendFilter, useParam } from '../../state';
import { Card, Figure, Figures, Loaded, Table, TextField } from '../../ui';

const SIDE = graphql(`
  fragment Side on ComparedPeriod {
    from to
    spend { cost requests tokenBilledCost: tokenBilledCostOrNull overhead { cost: costOrNull } narration { cost: costOrNull } }
    agentTime { hours costPerHour narrationCostPerHour }
  }
`);
const COMPARISON = graphql(
  `
  query BeforeAndAfter($filter: SpendFilter!, $changedOn: Date!) {
    org { spend(filter: $filter) { beforeAndAfter(changedOn: $changedOn) {
      days costChange narrationCostChange: narrationCostChangeOrNull narrationSaving
      before { ...Side } after { ...Side }
    } } }
  }
`,
  [SIDE],
);

type Comparison = ResultOf<typeof COMPARISON>['org']['spend']['beforeAndAfter'];

const ROWS: [name: string, of: (side: ResultOf<typeof SIDE>) => string][] = [
  ['Cost at token prices', ({ spend }) => money(spend.cost)],
  ['Token-billed cost', ({ spend }) => money(spend.tokenBilledCost)],
  ['Overhead', ({ spend }) => money(spend.overhead.cost)],
  ['Narration', ({ spend }) => money(spend.narration.cost)],
  ['Requests', ({ spend }) => count(spend.requests)],
  ['Agent-hours', ({ agentTime }) => decimal(agentTime?.hours)],
  ['Cost per agent-hour', ({ agentTime }) => money(agentTime?.costPerHour)],
  ['Narration per agent-hour', ({ agentTime }) => money(agentTime?.narrationCostPerHour)],
];

export function BeforeAndAfter({ filter }: { filter: SpendFilter }): ReactNode {
  const [changedOn, setChangedOn] = useParam('changed');
  const query = useApi(COMPARISON, { filter, changedOn }, { pause: !isDay(changedOn) });
  return (
    <Card
      title="Before and after"
      lead="What a change really saved: as many days on either side of it as the days above have room for."
    >
      <div className="field-row">
        <TextField
          type="date"
          label="We changed something on"
          min={filter.from}
          max={filter.to}
          defaultValue={changedOn}
          onChange={({ target }) => setChangedOn(target.value, { replace: true })}
        />
      </div>
      {isDay(changedOn) && (
        <Loaded query={query} height={380}>
          {({ org }) => <Sides {...org.spend.beforeAndAfter} />}
        </Loaded>
      )}
    </Card>
  );
}

function Sides({
  days,
  costChange,
  narrationCostChange,
  narrationSaving,
  before,
  after,
}: Comparison): ReactNode {
  return (
    <>
      <Figures>
        <Figure name="Change in cost" means={DEFINITIONS.cost} value={signedMoney(costChange)}>
          Over {plural(days, 'day')}. Less work lowers it too.
        </Figure>
        <Figure
          name="Change in narration"
          means={DEFINITIONS.narration}
          value={signedMoney(narrationCostChange)}
        />
        <Figure
          name="Narration saved at equal hours"
          means="What the agent-hours after would have cost to narrate at the rate before, less what they did."
          value={money(narrationSaving)}
        >
          {narrationSaving === null && 'It needs agent-hours on both sides'}
        </Figure>
      </Figures>
      <Table
        label="Before and after"
        rows={ROWS}
        columns={[
          { name: 'Figure', cell: ([name]) => name },
          { name: 'Before', cell: ([, of]) => of(before), numeric: true },
          { name: 'After', cell: ([, of]) => of(after), numeric: true },
        ]}
      />
      <p className="muted small">
        Before is {dayRange(before)}, and after is {dayRange(after)}.
      </p>
      <WithheldNote
        shown={[before, after].some(
          ({ spend, agentTime }) =>
            !agentTime || [spend.tokenBilledCost, spend.overhead.cost, spend.narration.cost].includes(null),
        )}
      />
    </>
  );
}
