import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { csvLink, useApi } from '../../api';
import {
  addDays,
  count,
  dayRange,
  DEFINITIONS,
  moment,
  money,
  percent,
  plural,
  sessionLength,
} from '../../format';
import { OutcomeCard } from '../../parts/outcome-figures';
import { StopControl } from '../../parts/stop-control';
import { VoidButton } from '../../parts/void-button';
import { useFilter, usePaging, useViewer, wayBackTo } from '../../state';
import { Card, DownloadLink, Empty, Figure, Figures, Loaded, Notice, Page, PageTurner } from '../../ui';
import { REQUESTS, SESSION, type Session } from './queries';
import { AgentTable, RequestTable } from './tables';
import { Timeline } from './timeline';

/** `id` is the session's number here, or the client's id for it. */
export function SessionPage({ id }: { id: string }): ReactNode {
  const { timeZone } = useViewer().org;
  const { linkTo } = useFilter();
  const query = useApi(SESSION, /^\d{1,9}$/.test(id) ? { id } : { clientId: id });
  const session = query.data?.org.session;
  const lead = session && (
    <>
      {session.members.map(({ key, label }) => (
        <span key={key}>
          <Link href={linkTo(`/members/${key}`, { member: null })}>{label}</Link> ·{' '}
        </span>
      ))}
      <code>{session.clientId}</code>
    </>
  );
  const started =
    session &&
    (session.times
      ? moment(session.times.firstAt, timeZone)
      : dayRange({ from: session.firstDay, to: session.lastDay }));
  return (
    <Page
      title={started ? `Session of ${started}` : 'Session'}
      lead={lead}
      actions={session && <StopControl sessionId={session.id} />}
      back={{ href: wayBackTo(linkTo('/sessions')), name: 'Sessions' }}
    >
      <Loaded query={query} height={320}>
        {({ org }) =>
          org.session ? (
            <>
              <Card>
                <SessionFigures session={org.session} />
              </Card>
              <SessionOutcomes session={org.session} />
              <Details session={org.session} />
            </>
          ) : (
            <Card>
              <Empty title="No such session">Either none has this id, or it is not open to you.</Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

function SessionFigures({ session: { spend, times, firstDay, lastDay } }: { session: Session }): ReactNode {
  const { overhead, narration } = spend;
  const paid = Object.entries({
    'token-billed': spend.tokenBilledCost,
    'subscription value': spend.subscriptionValue,
    'unknown billing': spend.unknownBillingCost,
  }).filter(([, cost]) => Number(cost) > 0);
  return (
    <Figures>
      <Figure
        name="Cost"
        means={DEFINITIONS.cost}
        value={money(spend.cost)}
        estimate={
          spend.unpricedRequests !== '0' &&
          `${plural(spend.unpricedRequests, 'request')} had no price. ${DEFINITIONS.unpriced}`
        }
      >
        {paid.map(([name, cost]) => `${paid.length > 1 ? money(cost) : 'All'} ${name}`).join(', ')}
      </Figure>
      <Figure name="Length" means={DEFINITIONS.sessionLength} value={sessionLength(times)}>
        {firstDay !== lastDay && dayRange({ from: firstDay, to: lastDay })}
      </Figure>
      <Figure name="Requests" means={DEFINITIONS.requests} value={count(spend.requests)}>
        {count(narration.requests)} of them narration
      </Figure>
      <Figure name="Overhead" means={DEFINITIONS.overhead} value={money(overhead.cost)}>
        {percent(overhead.ofCost)} of cost
      </Figure>
      <Figure name="Narration" means={DEFINITIONS.narration} value={money(narration.cost)}>
        {percent(narration.ofCost)} of cost
      </Figure>
    </Figures>
  );
}

function SessionOutcomes({ session: { id, firstDay, lastDay } }: { session: Session }): ReactNode {
  const { seesPeople, member } = useViewer();
  // Its days are those of its requests, and a metric can come on the other side of midnight.
  const days = { from: addDays(firstDay, -1), to: addDays(lastDay, 1) };
  // Aggregate-only mode answers for one session only as its owner's.
  const own = !seesPeople && member && { memberIds: [member.id] };
  return <OutcomeCard filter={{ ...days, ...own, sessionIds: [id] }} />;
}

function Details({ session: { id, agents, firstDay, lastDay } }: { session: Session }): ReactNode {
  const { isAdmin } = useViewer();
  const paging = usePaging();
  const spansDays = firstDay !== lastDay;
  const query = useApi(REQUESTS, { id, after: paging.after });
  const { rows = [], nextCursor, purgedRequests = '0' } = query.data?.org.session?.requests ?? {};
  const turns = (
    <PageTurner paging={paging} next={nextCursor} loading={query.loading} words={['Earlier', 'Later']} />
  );
  return (
    <>
      {rows.length > 0 && purgedRequests !== '0' && (
        <Notice>
          The timeline lacks {plural(purgedRequests, 'request')} older than the organisation keeps. The totals
          still count them.
        </Notice>
      )}
      {(nextCursor || paging.page > 1) && (
        <Notice action={turns}>This session is long, so its timeline and requests come in parts.</Notice>
      )}
      <Card
        title="Timeline"
        lead="Each agent's context as it grew. A narration call is as tall as the prompt that it sent."
      >
        <Loaded query={query} height={240}>
          {() =>
            rows.length > 0 ? (
              <Timeline agents={agents.rows} requests={rows} spansDays={spansDays} />
            ) : (
              <Empty>Its requests are older than the organisation keeps them. The totals stay.</Empty>
            )
          }
        </Loaded>
      </Card>
      <Card
        title="Agents"
        lead={agents.nextCursor && 'These are the first. The CSV has them all.'}
        actions={<DownloadLink href={csvLink(`sessions/${id}/agents`)}>CSV</DownloadLink>}
      >
        <AgentTable agents={agents.rows} />
      </Card>
      {rows.length > 0 && (
        <Card
          title="Requests"
          actions={
            <>
              {isAdmin && (
                <VoidButton
                  label="Void the session"
                  which={() => ({ filter: { from: firstDay, to: lastDay, sessionIds: [id] } })}
                />
              )}
              <DownloadLink href={csvLink(`sessions/${id}/requests`)}>CSV</DownloadLink>
            </>
          }
        >
          <RequestTable agents={agents.rows} requests={rows} spansDays={spansDays} />
        </Card>
      )}
    </>
  );
}
