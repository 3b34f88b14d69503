import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { csvLink, graphql, type ResultOf, useApi } from '../../api';
import { count, DEFINITIONS, money, percent, plural } from '../../format';
import { useSearchBox } from '../../parts/search-box';
import { SpendPage } from '../../parts/spend-page';
import { leavingList, useChoice, useFilter, useParam } from '../../state';
import { Card, type Column, DownloadLink, Loaded, Table, Tabs } from '../../ui';

const MEMBERS = graphql(`
  query MemberSpend($filter: SpendFilter!) {
    org { spend(filter: $filter) { breakdown(by: MEMBER, top: 20000) {
      rows { key label spend {
        requests cost tokenBilledCost subscriptionValue unknownBillingCost
        overhead { ofCost } narration { cost ofCost }
      } }
      other { requests }
    } } }
  }
`);

type Row = ResultOf<typeof MEMBERS>['org']['spend']['breakdown']['rows'][number];

const ORDERS = {
  COST: 'Cost',
  TOKEN_BILLED: 'Token-billed',
  NARRATION: 'Narration',
  SHARE: 'Narration share',
};
const SIZES: Record<keyof typeof ORDERS, (row: Row) => number> = {
  COST: ({ spend }) => Number(spend.cost),
  TOKEN_BILLED: ({ spend }) => Number(spend.tokenBilledCost),
  NARRATION: ({ spend }) => Number(spend.narration.cost),
  SHARE: ({ spend }) => spend.narration.ofCost ?? -1,
};

export default function Members(): ReactNode {
  const { filter } = useFilter();
  const [search] = useParam('find');
  const query = useApi(MEMBERS, { filter });
  return (
    <SpendPage
      title="Members"
      filter={filter}
      actions={
        <DownloadLink
          href={csvLink('reports/breakdown', { ...filter, by: 'MEMBER', search: search || null })}
        >
          CSV
        </DownloadLink>
      }
    >
      <Loaded query={query} height={480}>
        {({
          org: {
            spend: { breakdown },
          },
        }) => <MemberTable all={breakdown.rows} isCut={breakdown.other.requests !== '0'} />}
      </Loaded>
    </SpendPage>
  );
}

function MemberTable({ all, isCut }: { all: Row[]; isCut: boolean }): ReactNode {
  const { linkTo, hasShares } = useFilter();
  const [order, setOrder] = useChoice('order', ORDERS);
  const [searchBox, matches] = useSearchBox('Find a member');
  const sorted = useMemo(() => all.toSorted((a, b) => SIZES[order](b) - SIZES[order](a)), [all, order]);
  const rows = sorted.filter(({ label }) => matches(label));
  const figure = (
    name: string,
    means: string,
    cell: (spend: Row['spend']) => string,
    optional = true,
  ): Column<Row> => ({
    name,
    means,
    cell: ({ spend }) => cell(spend),
    numeric: true,
    optional,
  });

  return (
    <Card
      title={plural(rows.length, 'member')}
      lead={isCut && 'These are the costliest. The CSV has everyone.'}
      actions={
        <>
          {searchBox}
          <Tabs label="Order" choices={ORDERS} value={order} onChange={setOrder} />
        </>
      }
    >
      <Table
        label="Members"
        rows={rows}
        rowKey={({ key }) => key ?? ''}
        empty="Nobody of that name made a request on these days."
        columns={[
          {
            name: 'Member',
            cell: ({ key, label }) => (
              <Link
                className="clip short"
                href={linkTo(`/members/${key}`, { member: null })}
                state={leavingList()}
              >
                {label}
              </Link>
            ),
          },
          figure('Cost', DEFINITIONS.cost, ({ cost }) => money(cost), order !== 'COST' && order !== 'SHARE'),
          figure(
            'Token-billed',
            DEFINITIONS.tokenBilled,
            ({ tokenBilledCost }) => money(tokenBilledCost),
            order !== 'TOKEN_BILLED',
          ),
          figure('Subscription value', DEFINITIONS.subscriptionValue, ({ subscriptionValue }) =>
            money(subscriptionValue),
          ),
          all.some(({ spend }) => Number(spend.unknownBillingCost) > 0) &&
            figure('Unknown billing', DEFINITIONS.unknownBilling, ({ unknownBillingCost }) =>
              money(unknownBillingCost),
            ),
          figure('Requests', DEFINITIONS.requests, ({ requests }) => count(requests)),
          hasShares &&
            figure('Overhead share', DEFINITIONS.overhead, ({ overhead }) => percent(overhead.ofCost)),
          figure(
            'Narration',
            DEFINITIONS.narration,
            ({ narration }) => money(narration.cost),
            order !== 'NARRATION',
          ),
          hasShares &&
            figure(
              'Narration share',
              DEFINITIONS.narration,
              ({ narration }) => percent(narration.ofCost),
              false,
            ),
        ]}
      />
    </Card>
  );
}
