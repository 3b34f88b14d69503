import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, useApi } from '../../api';
import { count, type DayRange, DEFINITIONS, money, percent } from '../../format';
import { useViewer } from '../../state';
import { Card, Figure, Figures, Loaded, Notice } from '../../ui';

const COVERAGE = graphql(`
  query Coverage($filter: SpendFilter!) {
    org { spend(filter: $filter) {
      total { cost }
      coverage {
        metricCost missingEventCost hiddenCost lostEvents narrationShare { seen atMost }
        findings { kind summary remedy members { id label } }
      }
    } }
  }
`);
const NAMED_MEMBERS = 8;

type Finding = ResultOf<typeof COVERAGE>['org']['spend']['coverage']['findings'][number];

export function Coverage({ range }: { range: DayRange }): ReactNode {
  // In aggregate-only mode, a metric that came can be withheld.
  const noMetric = useViewer().seesPeople ? 'No cost metric to check by' : 'No cost metric to show';
  return (
    <Card title="What is missing" lead="Missing cost stands beside the spend, and is never added to it.">
      <Loaded query={useApi(COVERAGE, { filter: range })} height={260}>
        {({
          org: {
            spend: { total, coverage },
          },
        }) => {
          const { metricCost, missingEventCost, hiddenCost, lostEvents, narrationShare, findings } = coverage;
          // The finding stays where aggregate-only mode withholds the amount.
          const hasHidden = hiddenCost !== null || findings.some(({ kind }) => kind === 'HIDDEN_COST');
          return (
            <>
              <Figures>
                <Figure name="Counted" means={DEFINITIONS.cost} value={money(total.cost)} />
                <Figure
                  name="Known to be missing"
                  means="Cost that the clients' own cost metric shows and no event does, session by session, and the hidden cost of imported sessions."
                  value={money(missingEventCost)}
                >
                  {metricCost === null ? noMetric : `The metric shows ${money(metricCost)}`}
                </Figure>
                {hasHidden && (
                  <Figure
                    name="Hidden in imports"
                    means="Narration, titles and the client's other calls have no line in a transcript. This is the imported sessions' own totals, less their requests."
                    value={money(hiddenCost)}
                  >
                    Part of what is missing
                  </Figure>
                )}
                <Figure
                  name="Events lost"
                  means="Events of any kind that a client numbered and that never arrived."
                  value={count(lostEvents)}
                />
                <Figure
                  name="Narration share"
                  means={DEFINITIONS.narration}
                  value={percent(narrationShare.seen)}
                >
                  {narrationShare.atMost !== null &&
                    `At most ${percent(narrationShare.atMost)}, with what is missing`}
                </Figure>
              </Figures>
              {findings.length > 0 ? (
                <ul className="entries divided">
                  {findings.map((finding) => (
                    <FindingEntry key={finding.kind} {...finding} />
                  ))}
                </ul>
              ) : (
                <Notice tone="good" title="Nothing is known to be missing">
                  A machine that has never sent anything can't show here. Compare with the invoice for those.
                </Notice>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function FindingEntry({ summary, remedy, members }: Finding): ReactNode {
  return (
    <li>
      <b>{summary}</b>
      <p className="muted">{remedy}</p>
      {members.length > 0 && (
        <p className="row small">
          {members.slice(0, NAMED_MEMBERS).map(({ id, label }) => (
            <Link key={id} href={`/members/${id}`}>
              {label}
            </Link>
          ))}
          {members.length > NAMED_MEMBERS && `and ${count(members.length - NAMED_MEMBERS)} more`}
        </p>
      )}
    </li>
  );
}
