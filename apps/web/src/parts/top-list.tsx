import type { ReactNode } from 'react';
import { graphql, useApi } from '../api';
import { categoryColor, count, DEFINITIONS, money, percent } from '../format';
import {
  decidesCategory,
  type Dimension,
  NO_VALUE,
  type SpendFilter,
  tabsOf,
  useChoice,
  useDimensionWords,
  useFilter,
  useParam,
  useRowsShown,
  useViewer,
} from '../state';
import { Button, Card, Empty, Loaded, RankedList, type RankedRow, rowName, Tabs, Term } from '../ui';
import { useSearchBox } from './search-box';
import { WithheldNote } from './withheld-note';

const TOP = graphql(`
  query Top($filter: SpendFilter!, $by: Dimension!, $top: Int!) {
    org { spend(filter: $filter) { breakdown(by: $by, top: $top) {
      rows { key label spend { cost tokenBilledCost: tokenBilledCostOrNull narration { ofCost: ofCostOrNull } } }
      other { requests cost tokenBilledCost: tokenBilledCostOrNull narration { ofCost: ofCostOrNull } }
    } } }
  }
`);

const FEW = 7;
/** How many more each "Show more" draws. */
const MANY = 50;
const ALL = 20_000;

interface TopListProps {
  title: string;
  /** Its parameter in the address. */
  param: string;
  /** The tabs' names. */
  choices: Partial<Record<Dimension, string>>;
  filter: SpendFilter;
  /** Goes beside the tabs. */
  link?: ReactNode;
}

/** The costliest values of a dimension, and the rest in one row. A click on one filters the page. */
export function TopList({ title, param, choices, filter, link }: TopListProps): ReactNode {
  const { seesPeople, org } = useViewer();
  const { setFilter, linkTo, hasShares } = useFilter();
  const [by, setBy] = useChoice<Dimension>(param, choices);
  const [longList, setLongList] = useParam('more');
  const isLong = longList === param;
  const top = isLong ? ALL : FEW;
  const words = useDimensionWords().wordsFor(by);
  const [searchBox, matches] = useSearchBox(`Find ${words.anyOne}`);
  const [shown, setShown] = useRowsShown(title, MANY);
  const query = useApi(TOP, { filter, by, top });
  const hasShare = hasShares && !decidesCategory(by);
  const tabs = Object.keys(choices).length > 1 && (
    <Tabs label={title} choices={choices} value={by} onChange={setBy} />
  );

  return (
    <Card
      title={title}
      actions={
        (tabs || link) && (
          <>
            {tabs}
            {link}
          </>
        )
      }
    >
      {isLong && searchBox}
      <Loaded query={query} height={260}>
        {({
          org: {
            spend: {
              breakdown: { rows, other },
            },
          },
        }) => {
          const figures = ({
            cost,
            tokenBilledCost,
            narration,
          }: Omit<typeof other, 'requests'>): Pick<RankedRow, 'size' | 'values'> => ({
            size: Number(cost),
            values: [money(cost), money(tokenBilledCost), ...(hasShare ? [percent(narration.ofCost)] : [])],
          });
          const hasRest = other.requests !== '0';
          const found = rows.filter(({ key, label }) => !isLong || matches(rowName(by, key, label)));
          const isCut = found.length > shown;
          const list: RankedRow[] = found.slice(0, shown).map(({ key, label, spend }) => ({
            label: rowName(by, key, label),
            ...figures(spend),
            color: by === 'CATEGORY' && key ? categoryColor(key) : undefined,
            onSelect: query.loading ? undefined : () => setFilter(by, key ?? NO_VALUE),
            href: by === 'MEMBER' && key ? linkTo(`/members/${key}`, { member: null }) : undefined,
          }));
          if (hasRest && !isCut && found.length === rows.length)
            list.push({
              label: rows.length > 0 ? 'All others' : 'Together',
              ...figures(other),
              size: 0,
              quiet: true,
            });
          if (list.length === 0)
            return (
              <Empty>
                {rows.length > 0 ? 'None of that name has spend on these days.' : 'Nothing to show.'}
              </Empty>
            );
          return (
            <>
              <RankedList
                headings={[
                  words.title,
                  <Term means={DEFINITIONS.cost}>Cost</Term>,
                  <Term means={DEFINITIONS.tokenBilled}>Token-billed</Term>,
                  ...(hasShare ? [<Term means={DEFINITIONS.narration}>Narration</Term>] : []),
                ]}
                rows={list}
              />
              {!seesPeople && hasRest && rows.length < top && (
                <p className="muted small">
                  Groups of fewer than {org.minGroupSize} people are not shown apart.
                </p>
              )}
              <WithheldNote
                shown={[...rows.map(({ spend }) => spend), other].some(
                  ({ tokenBilledCost }) => tokenBilledCost === null,
                )}
              />
              {(isLong || (hasRest && rows.length === FEW)) && (
                <div className="list-foot">
                  {isCut && (
                    <Button kind="plain" onClick={() => setShown(shown + MANY)}>
                      Show more of the {count(found.length)}
                    </Button>
                  )}
                  <Button kind="plain" onClick={() => setLongList(isLong ? '' : param)}>
                    {isLong ? 'Show fewer' : 'Show more'}
                  </Button>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

export function TopModels({ filter }: { filter: SpendFilter }): ReactNode {
  return <TopList title="Models and clients" param="tools" choices={tabsOf('tools')} filter={filter} />;
}

export function TopTags({ filter }: { filter: SpendFilter }): ReactNode {
  const { tagTabs } = useDimensionWords();
  if (Object.keys(tagTabs).length === 0) return null;
  return <TopList title="Tags" param="tags" choices={tagTabs} filter={filter} />;
}

export function TopWork({ filter }: { filter: SpendFilter }): ReactNode {
  return <TopList title="Work" param="work" choices={tabsOf('work')} filter={filter} />;
}
