import type { ReactNode } from 'react';
import {
  CATEGORY_NAMES,
  categoryColor,
  clockTime,
  count,
  dayAndTime,
  DEFINITIONS,
  duration,
  fineMoney,
  money,
  NO_FIGURE,
  percent,
  shortCount,
} from '../../format';
import { VoidButton } from '../../parts/void-button';
import { useViewer } from '../../state';
import { Badge, Estimate, Swatch, Table } from '../../ui';
import { type Agent, agentKeyOf, agentName, keyOfAgent, type SessionDetail } from './queries';

export function AgentTable({ agents }: { agents: Agent[] }): ReactNode {
  return (
    <Table
      label="Agents"
      rows={agents}
      pageSize={20}
      columns={[
        {
          name: 'Agent',
          cell: (agent) => (
            <>
              {agentName(agent)}{' '}
              {agent.runs.some(({ background }) => background) && <Badge>background</Badge>}
            </>
          ),
        },
        {
          name: 'Ran for',
          means: 'The runs whose end the client reported.',
          cell: ({ runSeconds }) => (runSeconds === null ? NO_FIGURE : duration(runSeconds * 1000)),
          numeric: true,
          optional: true,
        },
        {
          name: 'Context',
          means: 'Prompt tokens, cached or not, in its first turn and in its largest.',
          cell: ({ context }) =>
            context ? `${shortCount(context.first)} to ${shortCount(context.peak)}` : NO_FIGURE,
          numeric: true,
          optional: true,
        },
        {
          name: 'Own cost',
          means: 'Its cost without narration.',
          cell: ({ ownCost }) => money(ownCost),
          numeric: true,
        },
        {
          name: 'Narration calls',
          cell: ({ spend }) => count(spend.narration.requests),
          numeric: true,
          optional: true,
        },
        {
          name: 'Narration',
          means: DEFINITIONS.narration,
          cell: ({ spend }) => money(spend.narration.cost),
          numeric: true,
        },
        {
          name: 'Share',
          means: "Narration's share of this agent's cost.",
          cell: ({ spend }) => percent(spend.narration.ofCost),
          numeric: true,
          optional: true,
        },
      ]}
    />
  );
}

export function RequestTable({ agents, requests, spansDays }: SessionDetail): ReactNode {
  const {
    isAdmin,
    org: { timeZone },
  } = useViewer();
  const names = new Map(agents.map((agent) => [keyOfAgent(agent), agentName(agent)]));
  return (
    <Table
      label="Requests"
      rows={requests}
      rowKey={({ id }) => id}
      pageSize={15}
      columns={[
        { name: 'Time', cell: ({ at }) => (spansDays ? dayAndTime : clockTime)(at, timeZone, true) },
        {
          name: 'For',
          cell: ({ category, cacheMissed }) => (
            <>
              <Swatch color={categoryColor(category)} /> {CATEGORY_NAMES[category]}{' '}
              {cacheMissed && <Badge tone="warn">cache miss</Badge>}
            </>
          ),
        },
        {
          name: 'Agent',
          cell: (request) => names.get(agentKeyOf(request)) ?? request.agentId,
          optional: true,
        },
        { name: 'Model', cell: ({ model }) => <span className="clip">{model}</span>, optional: true },
        {
          name: 'Context',
          means: 'All the tokens that were sent, cached or not.',
          cell: ({ contextTokens }) => count(contextTokens),
          numeric: true,
        },
        {
          name: 'Output',
          means: 'Tokens, with reasoning.',
          cell: ({ outputTokens }) => count(outputTokens),
          numeric: true,
          optional: true,
        },
        {
          name: 'Cost',
          means: 'Its tokens at the price in force at the time.',
          cell: ({ cost, priced }) => (
            <>
              {!priced && <Estimate word="unpriced" why={DEFINITIONS.unpriced} />} {fineMoney(cost)}
            </>
          ),
          numeric: true,
        },
        isAdmin && {
          name: '',
          optional: true,
          cell: ({ id, day }) => (
            <VoidButton label="Void" which={() => ({ filter: { from: day, to: day }, requestIds: [id] })} />
          ),
        },
      ]}
    />
  );
}
