import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, type Schema, useApi } from '../../api';
import { count, dayRange, money, NO_FIGURE, PLAN_NAMES } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { useViewer } from '../../state';
import { Badge, Card, Figure, Figures, Loaded, Table, Term, type Tone } from '../../ui';

const ADVICE = graphql(`
  query SeatAdvice {
    org { seatAdvice {
      from to seatPlan seatFee yearlySaving: yearlySavingOrNull
      yearlySavingIfSeatsHold: yearlySavingIfSeatsHoldOrNull
      yearlySavingWithoutNarration: yearlySavingWithoutNarrationOrNull
      teams { other team { name } people idleSeats movesToSeat movesToTokens yearlySaving: yearlySavingOrNull }
      members {
        member { id label } plan verdict summary monthlyFee monthlyTokenCost yearlySaving
        changesWithoutNarration withoutNarration { verdict } allowance { summary }
      }
    } }
  }
`);

type Advice = ResultOf<typeof ADVICE>['org']['seatAdvice'];

const VERDICTS: Record<Schema<'SeatVerdict'>, [name: string, tone?: Tone]> = {
  MOVE_TO_SEAT: ['Give a seat', 'info'],
  MOVE_TO_TOKENS: ['Move to tokens', 'info'],
  IDLE_SEAT: ['Idle seat', 'warn'],
  KEEP_SEAT: ['Keep the seat', 'good'],
  KEEP_TOKENS: ['Keep tokens', 'good'],
  NO_TELEMETRY: ['No telemetry'],
  INCOMPLETE_TELEMETRY: ['Telemetry incomplete'],
  NOT_IN_ROSTER: ['Not in the roster'],
  TOO_EARLY: ['Too early to say'],
};
const RESTS_ON =
  "It takes these weeks' use to go on for a year. A seat also covers chat, which sends no telemetry.";

export function SeatAdvice(): ReactNode {
  const { seesPeople } = useViewer();
  return (
    <Loaded query={useApi(ADVICE, {})} height={480}>
      {({ org: { seatAdvice: advice } }) => (
        <>
          <Card
            title="Seats or tokens"
            lead={`From the use of ${dayRange(advice)}. Token users are compared with ${PLAN_NAMES[advice.seatPlan]} at ${money(advice.seatFee)} a month.`}
          >
            <Figures>
              <Figure
                name="Yearly saving"
                means="What following every verdict would save."
                estimate={RESTS_ON}
                value={money(advice.yearlySaving)}
              />
              <Figure
                name="Of that, if seats hold"
                means="The part that rests on a new seat's allowance holding the use. Allowances aren't published."
                value={money(advice.yearlySavingIfSeatsHold)}
              />
              <Figure
                name="With narration off"
                means="What the verdicts would save once narration is off."
                value={money(advice.yearlySavingWithoutNarration)}
              />
            </Figures>
            <WithheldNote shown={!advice.yearlySavingIfSeatsHold || !advice.yearlySavingWithoutNarration} />
          </Card>
          {(seesPeople || advice.members.length > 0) && <Members {...advice} />}
          {advice.teams.length > 0 && <Teams teams={advice.teams} />}
        </>
      )}
    </Loaded>
  );
}

function Members({ members, seatFee }: Advice): ReactNode {
  return (
    <Card title="By member" lead="Largest saving first. Each verdict gives its reason.">
      <Table
        label="Seat advice by member"
        rows={members}
        rowKey={({ member }) => member.id}
        pageSize={20}
        empty="Nobody has a seat in the roster, or made a request in these weeks."
        columns={[
          {
            name: 'Member',
            cell: ({ member, plan }) => (
              <>
                <Link className="clip short" href={`/members/${member.id}`}>
                  {member.label}
                </Link>
                <span className="note">{plan ? PLAN_NAMES[plan] : 'No plan'}</span>
              </>
            ),
          },
          {
            name: 'Verdict',
            cell: ({ verdict, summary, allowance, changesWithoutNarration, withoutNarration }) => (
              <>
                <Badge tone={VERDICTS[verdict][1]}>
                  <Term means={`${summary} ${allowance.summary}`}>{VERDICTS[verdict][0]}</Term>
                </Badge>
                {changesWithoutNarration && (
                  <span className="note">
                    Narration off: {VERDICTS[withoutNarration.verdict][0].toLowerCase()}
                  </span>
                )}
              </>
            ),
          },
          {
            name: 'Seat a month',
            numeric: true,
            optional: true,
            cell: ({ monthlyFee, verdict }) => (
              <>
                {Number(monthlyFee) ? money(monthlyFee) : 'None'}
                {verdict === 'MOVE_TO_SEAT' && <span className="note">The new one: {money(seatFee)}</span>}
              </>
            ),
          },
          {
            name: 'Tokens a month',
            means:
              'What an average month of this use costs in tokens. Fast mode is left out, since it is billed by the token either way.',
            numeric: true,
            optional: true,
            cell: ({ monthlyTokenCost }) => money(monthlyTokenCost),
          },
          {
            name: 'Yearly saving',
            numeric: true,
            cell: ({ yearlySaving }) => (Number(yearlySaving) ? money(yearlySaving) : NO_FIGURE),
          },
        ]}
      />
    </Card>
  );
}

function Teams({ teams }: Pick<Advice, 'teams'>): ReactNode {
  const counted = (name: string, key: 'people' | 'idleSeats' | 'movesToSeat' | 'movesToTokens') => ({
    name,
    numeric: true,
    optional: key !== 'people',
    cell: (row: Advice['teams'][number]) => count(row[key]),
  });
  return (
    <Card title="By team">
      <Table
        label="Seat advice by team"
        rows={teams}
        columns={[
          {
            name: 'Team',
            cell: ({ other, team }) => (other ? 'Teams too small to show' : (team?.name ?? 'No team')),
          },
          counted('People', 'people'),
          counted('Idle seats', 'idleSeats'),
          counted('To a seat', 'movesToSeat'),
          counted('To tokens', 'movesToTokens'),
          { name: 'Yearly saving', numeric: true, cell: ({ yearlySaving }) => money(yearlySaving) },
        ]}
      />
    </Card>
  );
}
