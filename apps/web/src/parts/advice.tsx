import './advice.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, useApi } from '../api';
import { DEFINITIONS, money, percent, plural } from '../format';
import { type SpendFilter, useFilter, useViewer } from '../state';
import { Card, Empty, Loaded, Notice, Table } from '../ui';
import { Instruction, STEP } from './advice-step';

const ADVICE = graphql(
  `
  query Advice($filter: SpendFilter!, $top: Int!) {
    org { spend(filter: $filter) { advice(top: $top, includeFollowed: true) {
      followed
      member { key label }
      evidence { clientVersions ofMemberCost }
      step { ...Step }
      alternative { ...Step }
    } } }
  }
`,
  [STEP],
);

type Row = ResultOf<typeof ADVICE>['org']['spend']['advice'][number];

const MOST = 500;
const NAMED_AT_MOST = 3;

/** What to change, with the setting to copy. For one member, the card is left out where there is nothing. */
export function Advice({
  filter,
  title = 'Advice',
  forOne = false,
}: {
  filter: SpendFilter;
  title?: string;
  forOne?: boolean;
}): ReactNode {
  const query = useApi(ADVICE, { filter, top: MOST });
  if (forOne && !query.failure && !query.data?.org.spend.advice.length)
    return query.loading && <span className="unseen" aria-busy />;
  return (
    <Card
      title={title}
      lead="Each change fits the client's version and provider. A saving is what it would have been on these days."
    >
      <Loaded query={query}>
        {({
          org: {
            spend: { advice: all },
          },
        }) => {
          const advice = all.filter(({ followed }) => !followed);
          if (all.length === 0) return <Empty>Narration costs too little here to be worth a change.</Empty>;
          return (
            <>
              {[...new Set(advice.map(({ step }) => step.summary))].map((summary) => (
                <Change
                  key={summary}
                  rows={advice.filter(({ step }) => step.summary === summary) as [Row]}
                  forOne={forOne}
                />
              ))}
              <Followed rows={all.filter(({ followed }) => followed)} forOne={forOne} />
              {advice.length === MOST && (
                <p className="muted small">
                  These are the {MOST} largest savings. Filter by team for the rest.
                </p>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Change({ rows, forOne }: { rows: [Row, ...Row[]]; forOne: boolean }): ReactNode {
  const { seesOthers } = useViewer();
  const { linkTo } = useFilter();
  const [{ step, alternative }] = rows;
  if (forOne || !seesOthers) {
    return (
      <div className="advice divided">
        <Instruction step={step} showsSaving />
        {alternative && <Instruction step={alternative} lead="Or: " showsSaving />}
      </div>
    );
  }
  return (
    <div className="advice divided">
      <Instruction step={step} />
      <Table
        label={`Members for: ${step.summary}`}
        rows={rows}
        pageSize={5}
        columns={[
          {
            name: 'Member',
            cell: ({ member }) => (
              <Link className="clip" href={linkTo(`/members/${member.key}`, { member: null })}>
                {member.label}
              </Link>
            ),
          },
          {
            name: 'Share',
            means: "This narration's share of the member's cost.",
            cell: ({ evidence }) => percent(evidence.ofMemberCost),
            numeric: true,
            optional: true,
          },
          {
            name: 'Saving',
            means: 'At token prices, however it was paid.',
            cell: (row) => money(row.step.saving.total),
            numeric: true,
          },
          {
            name: 'Token-billed',
            means: DEFINITIONS.tokenBilled,
            cell: (row) => money(row.step.saving.cash),
            numeric: true,
          },
        ]}
      />
    </div>
  );
}

function Followed({ rows, forOne }: { rows: Row[]; forOne: boolean }): ReactNode {
  const { seesOthers } = useViewer();
  const byWhom = (some: Row[]): string => {
    if (forOne || !seesOthers) return '';
    const names = some.map(({ member }) => member.label);
    return ` by ${names.length > NAMED_AT_MOST ? plural(names.length, 'member') : names.join(', ')}`;
  };
  return [...new Set(rows.map(({ step }) => step.summary))].map((summary) => (
    <Notice
      key={summary}
      tone="good"
      title={`Already done${byWhom(rows.filter(({ step }) => step.summary === summary))}`}
    >
      {summary}
    </Notice>
  ));
}
