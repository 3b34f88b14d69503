import './opportunities.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf, type Schema, useApi } from '../../api';
import { DEFINITIONS, money } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { type SpendFilter, useFilter, useViewer } from '../../state';
import { Badge, Card, Copyable, Empty, Loaded, Term } from '../../ui';
import { useModelChoice } from './model-choice';

const OPPORTUNITIES = graphql(`
  query Opportunities($filter: SpendFilter!, $choice: ModelChoiceInput) {
    org { spend(filter: $filter) { opportunities(cheaperModel: $choice) {
      kind title evidence step setting estimated assumptions overlaps
      saving { cash: cashOrNull quota: subscriptionValueOrNull unknown: unknownBillingOrNull }
    } } }
  }
`);

type Opportunity = ResultOf<typeof OPPORTUNITIES>['org']['spend']['opportunities'][number];

const NARRATION = { path: '/narration', name: 'See narration' };
const SEATS = { path: '/statements/seats', name: 'See the seat advice' };
/** The pages that say whom a step concerns. */
const MORE: Partial<Record<Schema<'OpportunityKind'>, typeof SEATS>> = {
  DISABLE_NARRATION: NARRATION,
  SHORT_NOTES_NARRATION: NARRATION,
  FEWER_SEATS: SEATS,
  MORE_SEATS: SEATS,
};

export function Opportunities({ filter }: { filter: SpendFilter }): ReactNode {
  const { isOverseer } = useViewer();
  const { active } = useFilter();
  const { choice, button } = useModelChoice();
  const query = useApi(OPPORTUNITIES, { filter, choice });
  return (
    <Card
      title="What a change would have saved"
      lead="On these days, the most cash first. Steps that overlap count some of the same money, so they don't add up."
      actions={button}
    >
      <Loaded query={query} height={480}>
        {({
          org: {
            spend: { opportunities: all },
          },
        }) => (
          <>
            {all.length === 0 ? (
              <Empty>No step would have saved anything on these days.</Empty>
            ) : (
              <ol className="entries">
                {all.map((one) => (
                  <Entry key={one.kind} one={one} all={all} />
                ))}
              </ol>
            )}
            {choice.model && !all.some(({ kind }) => kind === 'CHEAPER_MODEL') && (
              <p className="muted small">No saving was found in moving that work to {choice.model}.</p>
            )}
            {isOverseer && active.length > 0 && (
              <p className="muted small">Savings on seats are listed only with no filter.</p>
            )}
            <WithheldNote shown={all.some(({ saving }) => Object.values(saving).includes(null))} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Entry({ one, all }: { one: Opportunity; all: Opportunity[] }): ReactNode {
  const { linkTo } = useFilter();
  const { kind, title, evidence, step, setting, estimated, assumptions, overlaps, saving } = one;
  const more = MORE[kind];
  const overlapping = all.filter((other) => overlaps.includes(other.kind)).map((other) => other.title);
  const part = (name: string, means: string, amount: string | null): ReactNode => (
    <div>
      <dt className="muted small">
        <Term means={means}>{name}</Term>
      </dt>
      <dd>{money(amount)}</dd>
    </div>
  );
  return (
    <li className="opportunity">
      <div>
        <h3>
          {title} {estimated ? <Badge>estimated</Badge> : <Badge tone="good">measured</Badge>}
        </h3>
        <p className="muted">{evidence}</p>
        <p>
          {step} {more && <Link href={linkTo(more.path)}>{more.name}</Link>}
        </p>
        {setting && <Copyable label={setting} text={setting} />}
        {estimated && <p className="muted small">Assumptions: {assumptions.join(' ')}</p>}
        {overlapping.length > 0 && (
          <details className="muted small">
            <summary>Overlaps with {overlapping.length} of the others</summary>
            {overlapping.join(' · ')}
          </details>
        )}
      </div>
      <dl className="opportunity-saving">
        {part('Cash', 'Token-billed cost or seat fees that would not have been paid.', saving.cash)}
        {part('Quota', DEFINITIONS.subscriptionValue, saving.quota)}
        {all.some((any) => Number(any.saving.unknown ?? 1) !== 0) &&
          part('Unknown', DEFINITIONS.unknownBilling, saving.unknown)}
      </dl>
    </li>
  );
}
