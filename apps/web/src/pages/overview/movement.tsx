import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { money, periodName, signedMoney } from '../../format';
import {
  type Dimension,
  NO_VALUE,
  type SpendFilter,
  useChoice,
  useDimensionWords,
  useFilter,
  useRange,
  useViewer,
} from '../../state';
import { Card, Loaded, RankedList, type RankedRow, rowName, Tabs, Term } from '../../ui';

const MOVEMENT = graphql(`
  query Movement($filter: SpendFilter!, $by: Dimension!, $against: DayRangeInput!) {
    org { spend(filter: $filter) { movement(by: [$by], top: 5, against: $against) {
      parts { values { key label } shift { before change { total } } }
      other { before change { total } }
    } } }
  }
`);

/** What made the cost differ from the period before. */
export function Movement({ filter }: { filter: SpendFilter }): ReactNode {
  const { seesOthers, isOverseer } = useViewer();
  const { setFilter } = useFilter();
  const { wordsFor, tagTabs } = useDimensionWords();
  const choices = {
    ...(seesOthers && { MEMBER: 'Members' }),
    ...(isOverseer && { TEAM: 'Teams' }),
    CATEGORY: 'Categories',
    MODEL: 'Models',
    ...tagTabs,
  };
  const [by, setBy] = useChoice<Dimension>('change', choices);
  const { before: against } = useRange();
  const query = useApi(MOVEMENT, { filter, by, against });
  return (
    <Card
      title="What changed"
      actions={<Tabs label="What changed" choices={choices} value={by} onChange={setBy} />}
    >
      <Loaded query={query} height={200}>
        {({ org }) => {
          const { parts, other } = org.spend.movement;
          const figures = ({ before, change }: typeof other): Pick<RankedRow, 'size' | 'values'> => ({
            size: Math.abs(Number(change.total)),
            values: [signedMoney(change.total), money(before)],
          });
          const rows: RankedRow[] = parts.flatMap(({ values, shift }) =>
            values.map(({ key, label }) => ({
              label: rowName(by, key, label),
              ...figures(shift),
              onSelect: query.loading ? undefined : () => setFilter(by, key ?? NO_VALUE),
            })),
          );
          if (Number(other.before) || Number(other.change.total))
            rows.push({ label: 'All others', ...figures(other), size: 0, quiet: true });
          return (
            <RankedList
              headings={[
                wordsFor(by).title,
                <Term means="Cost at token prices on these days, less that of the period before. The largest change comes first, up or down.">
                  Change
                </Term>,
                <Term means={`Cost at token prices, ${periodName(against)}.`}>Before</Term>,
              ]}
              rows={rows}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
