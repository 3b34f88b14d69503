import type { ReactNode } from 'react';
import { graphql, useApi } from '../../api';
import { count, DEFINITIONS, FORM_NAMES, money, percent } from '../../format';
import { WithheldNote } from '../../parts/withheld-note';
import { NO_VALUE, type SpendFilter, useFilter, useViewer } from '../../state';
import { Card, Empty, Estimate, Loaded, RankedList, Term } from '../../ui';

const VERSIONS = graphql(`
  query NarrationVersions($filter: SpendFilter!) {
    org { spend(filter: $filter) { narration {
      byClientVersion(top: 8) { key share { cost ofCost: ofCostOrNull } agentTime { narrationCostPerHour } }
    } } }
  }
`);
const FORMS = graphql(`
  query NarrationForms($filter: SpendFilter!) {
    org { spend(filter: $filter) { narration { forms { form spend { cost requests } } } } }
  }
`);

export function ByVersion({ filter }: { filter: SpendFilter }): ReactNode {
  const { seesPeople } = useViewer();
  const { setFilter } = useFilter();
  const query = useApi(VERSIONS, { filter });
  return (
    <Card
      title="By client version"
      lead="The most used ones. An old client sends the whole conversation for each status line."
    >
      <Loaded query={query} height={120}>
        {({ org }) => {
          const versions = org.spend.narration.byClientVersion.toSorted((a, b) =>
            (a.key ?? '').localeCompare(b.key ?? '', 'en', { numeric: true }),
          );
          if (versions.length === 0) return <Empty>No version to show.</Empty>;
          return (
            <RankedList
              headings={[
                'Version',
                <Term means="Narration's share of the cost on this version.">Share</Term>,
                'Narration',
                <Term means={DEFINITIONS.perAgentHour}>Per hour</Term>,
              ]}
              rows={versions.map(({ key, share, agentTime }) => ({
                label: key ?? 'Not named',
                size: share?.ofCost ?? 0,
                values: [percent(share?.ofCost), money(share?.cost), money(agentTime?.narrationCostPerHour)],
                onSelect: () => setFilter('CLIENT_VERSION', key ?? NO_VALUE),
              }))}
            />
          );
        }}
      </Loaded>
      <Forms filter={filter} />
      <WithheldNote shown={!seesPeople} />
    </Card>
  );
}

function Forms({ filter }: { filter: SpendFilter }): ReactNode {
  const query = useApi(FORMS, { filter });
  const why =
    "No attribute says how a status line was made, so it is told from its token counts. A fork sends the agent's whole conversation again.";
  return (
    <Loaded query={query} height={90}>
      {({
        org: {
          spend: {
            narration: { forms },
          },
        },
      }) =>
        forms.length > 0 && (
          <RankedList
            headings={[
              <>
                Form <Estimate word="inferred" why={why} />
              </>,
              'Narration',
              'Calls',
            ]}
            rows={forms.map(({ form, spend }) => ({
              label: FORM_NAMES[form],
              size: Number(spend?.cost ?? 0),
              values: [money(spend?.cost), count(spend?.requests)],
            }))}
          />
        )
      }
    </Loaded>
  );
}
