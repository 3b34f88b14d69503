import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { graphql, useApi } from '../../api';
import { addDays } from '../../format';
import { Advice } from '../../parts/advice';
import { BudgetSummary } from '../../parts/budget-summary';
import { OutcomeCard } from '../../parts/outcome-figures';
import { SessionList } from '../../parts/session-list';
import { SpendFigures } from '../../parts/spend-figures';
import { SpendPage } from '../../parts/spend-page';
import { SpendTrend } from '../../parts/spend-trend';
import { StopControl } from '../../parts/stop-control';
import { TopModels, TopTags, TopWork } from '../../parts/top-list';
import { useFilter, useViewer, wayBackTo } from '../../state';
import { Card, Empty, Loaded, Page } from '../../ui';
import { OwnData } from './own-data';

const NAME = graphql(`
  query MemberName($id: ID!, $filter: SpendFilter!) {
    org {
      members(ids: [$id], includeMerged: true) { mergedIntoId }
      spend(filter: $filter) { breakdown(by: MEMBER, top: 1) { rows { label } } }
    }
  }
`);
const LONGEST_RANGE_DAYS = 3660;

export default function MemberPage({ id }: { id: string }): ReactNode {
  const { member, seesOthers, org } = useViewer();
  const isOwn = member?.id === id;
  const mayAsk = seesOthers && /^\d{1,9}$/.test(id);
  // By their spend, so that a team lead learns only the names of those who worked in the team.
  const ever = { from: addDays(org.today, 1 - LONGEST_RANGE_DAYS), to: org.today, memberIds: [id] };
  const query = useApi(NAME, { id, filter: ever }, { pause: isOwn || !mayAsk });

  if (isOwn) return <MemberSpend id={id} label={member.label} isOwn />;
  if (!mayAsk) return <NoSuchMember />;
  return (
    <Loaded query={query} height={320}>
      {({ org: { members, spend } }) => {
        const [row] = spend.breakdown.rows;
        if (row) return <MemberSpend id={id} label={row.label} isOwn={false} />;
        const intoId = members[0]?.mergedIntoId;
        return intoId ? <Redirect replace href={`/members/${intoId}${location.search}`} /> : <NoSuchMember />;
      }}
    </Loaded>
  );
}

function MemberSpend({ id, label, isOwn }: { id: string; label: string; isOwn: boolean }): ReactNode {
  const { seesOthers, team } = useViewer();
  const { filter: shared, linkTo } = useFilter();
  const filter = { ...shared, memberIds: [id] };
  return (
    <SpendPage
      title={label}
      whose={isOwn && !team ? 'Your own use' : undefined}
      filter={filter}
      back={seesOthers ? { href: wayBackTo(linkTo('/members')), name: 'Members' } : undefined}
      actions={<StopControl memberId={id} />}
      footer={isOwn && <OwnData />}
      warnsOfGaps
    >
      <Card>
        <SpendFigures filter={filter} />
        <SpendTrend filter={filter} />
      </Card>
      <OutcomeCard filter={filter} />
      <BudgetSummary memberId={id} />
      <Advice filter={filter} forOne />
      <div className="pair">
        <TopModels filter={filter} />
        <TopWork filter={filter} />
        <TopTags filter={filter} />
      </div>
      <Card
        title="Costliest sessions"
        actions={<Link href={linkTo('/sessions', { member: seesOthers ? id : null })}>All sessions</Link>}
      >
        <SessionList filter={filter} order="COST" size={5} showsMembers={false} />
      </Card>
    </SpendPage>
  );
}

function NoSuchMember(): ReactNode {
  return (
    <Page title="No such member">
      <Empty action={<Link href="/">Go to the overview</Link>}>
        Either they have made no request, or their figures are not open to you.
      </Empty>
    </Page>
  );
}
