import { graphql, type ResultOf } from '../../api';

export const SESSION = graphql(`
  query Session($id: ID, $clientId: String) {
    org { session(id: $id, clientId: $clientId) {
      id clientId firstDay lastDay
      members { key label }
      times { firstAt lastAt }
      spend {
        requests cost tokenBilledCost subscriptionValue unknownBillingCost unpricedRequests
        overhead { cost ofCost } narration { cost requests ofCost }
      }
      agents(first: 1000) { nextCursor rows {
        kind agentId subagentType runSeconds ownCost
        runs { background }
        context { first peak }
        spend { requests narration { cost requests ofCost } }
      } }
    } }
  }
`);

export const REQUESTS = graphql(`
  query SessionRequests($id: ID!, $after: String) {
    org { session(id: $id) { requests(first: 5000, after: $after) { nextCursor purgedRequests rows {
      id at day category agentId model contextTokens outputTokens cost priced cacheMissed form
    } } } }
  }
`);

export type Session = NonNullable<ResultOf<typeof SESSION>['org']['session']>;
export type Agent = Session['agents']['rows'][number];
export type Request = NonNullable<ResultOf<typeof REQUESTS>['org']['session']>['requests']['rows'][number];

export function agentName({ kind, subagentType, agentId }: Agent): string {
  if (kind === 'MAIN_THREAD') return 'Main thread';
  if (kind === 'UNNAMED_SUBAGENTS') return 'Subagents, not told apart';
  return `${subagentType ?? 'Subagent'} ${agentId?.slice(0, 6)}`;
}

/** An agent's id, '' for all the subagents that have none, and null for the main thread. */
export type AgentKey = string | null;

export const keyOfAgent = ({ kind, agentId }: Agent): AgentKey =>
  kind === 'MAIN_THREAD' ? null : (agentId ?? '');

export const agentKeyOf = ({ agentId, category }: Request): AgentKey =>
  agentId ?? (category === 'SUBAGENT' || category === 'NARRATION' ? '' : null);

export interface SessionDetail {
  agents: Agent[];
  requests: Request[];
  /** Whether a time needs its day beside it. */
  spansDays: boolean;
}
