import { columnOf, TEXT_DIMENSIONS } from '@tokentab/dimensions';
import { formatUsd } from '@tokentab/pricing';
import {
  type Agent,
  type BreakdownRow,
  type ComparedRow,
  orNull,
  type PricedRequest,
  type Session,
  type Spend,
  type TrendPoint,
} from '@tokentab/reports';
import type { CsvColumns, Decimal } from '../http/csv';

const decimal = (text: string | undefined): Decimal | null => (text === undefined ? null : { decimal: text });
const usd = (nanos: bigint | null): Decimal | null => (nanos === null ? null : { decimal: formatUsd(nanos) });

const FIGURES: CsvColumns<{ spend: Spend }> = {
  requests: ({ spend }) => spend.requests,
  input_tokens: ({ spend }) => spend.inputTokens,
  output_tokens: ({ spend }) => spend.outputTokens,
  cache_read_tokens: ({ spend }) => spend.cacheReadTokens,
  cache_write_tokens: ({ spend }) => spend.cacheWriteTokens,
  cost: ({ spend }) => usd(spend.cost),
  token_billed: ({ spend }) => usd(spend.tokenBilledCost),
  subscription_value: ({ spend }) => usd(spend.subscriptionValue),
  unknown_billing: ({ spend }) => usd(spend.unknownBillingCost),
  reported_cost: ({ spend }) => usd(spend.reportedCost),
  unpriced_requests: ({ spend }) => spend.unpricedRequests,
  narration_requests: ({ spend }) => spend.narration.requests,
  narration_cost: ({ spend }) => usd(spend.narration.cost),
  narration_share_of_cost: ({ spend }) => decimal(spend.narration.ofCost?.toFixed(6)),
  overhead_cost: ({ spend }) => usd(spend.overhead.cost),
};

/** A spend or a split that is withheld has empty cells, which no spreadsheet shows as 0. */
function spendColumns<Row>(spendOf: (row: Row) => Spend | null, suffix = ''): CsvColumns<Row> {
  return Object.fromEntries(
    Object.entries(FIGURES).map(([name, cell]) => [
      name + suffix,
      (row: Row) => {
        const spend = spendOf(row);
        return spend && orNull(() => cell({ spend }));
      },
    ]),
  );
}

const SPEND = spendColumns<{ spend: Spend }>(({ spend }) => spend);

export const BREAKDOWN_COLUMNS: CsvColumns<BreakdownRow> = {
  key: ({ key }) => key,
  label: ({ label }) => label,
  ...SPEND,
};

export const TREND_COLUMNS: CsvColumns<TrendPoint> = {
  start: ({ start }) => start,
  ...spendColumns<TrendPoint>(({ withheld, spend }) => (withheld ? null : spend)),
  withheld: ({ withheld }) => withheld,
};

export const OVERVIEW_COLUMNS: CsvColumns<ComparedRow> = {
  dimension: ({ dimension }) => dimension,
  key: ({ key }) => key,
  label: ({ label }) => label,
  cost_change: ({ costChange }) => usd(costChange),
  from: ({ range }) => range.from,
  to: ({ range }) => range.to,
  ...spendColumns<ComparedRow>(({ spend }) => spend),
  from_before: ({ against }) => against.from,
  to_before: ({ against }) => against.to,
  ...spendColumns<ComparedRow>(({ before }) => before, '_before'),
};

export const SESSION_COLUMNS: CsvColumns<Session> = {
  session_id: ({ id }) => id,
  client_session_id: ({ clientId }) => clientId,
  member: ({ members }) => members.map(({ label }) => label).join('; '),
  first_day: ({ firstDay }) => firstDay,
  last_day: ({ lastDay }) => lastDay,
  subagents: ({ subagents }) => subagents,
  ...SPEND,
  is_part: ({ isPart }) => isPart,
  whole_cost: ({ wholeCost }) => usd(wholeCost),
};

export const AGENT_COLUMNS: CsvColumns<Agent> = {
  kind: ({ kind }) => kind,
  agent_id: ({ agentId }) => agentId,
  subagent_type: ({ subagentType }) => subagentType,
  first_request_at: ({ times }) => times?.firstAt,
  last_request_at: ({ times }) => times?.lastAt,
  runs: ({ runs }) => runs.length,
  run_seconds: ({ runSeconds }) => runSeconds,
  first_context_tokens: ({ context }) => context?.first,
  peak_context_tokens: ({ context }) => context?.peak,
  last_context_tokens: ({ context }) => context?.last,
  own_cost: ({ ownCost }) => usd(ownCost),
  ...SPEND,
  purged_requests: ({ purgedRequests }) => purgedRequests,
};

export const REQUEST_COLUMNS: CsvColumns<PricedRequest> = {
  id: ({ id }) => id,
  at: ({ at }) => at,
  day: ({ day }) => day,
  member: ({ member }) => member.label,
  team: ({ team }) => team.key && team.label,
  session_id: ({ sessionId }) => sessionId,
  agent_id: ({ agentId }) => agentId,
  subagent_type: ({ subagentType }) => subagentType,
  coding_agent: ({ codingAgent }) => codingAgent,
  client_version: ({ clientVersion }) => clientVersion,
  model: ({ model }) => model,
  reported_model: ({ reportedModel }) => reportedModel,
  source: ({ source }) => source,
  category: ({ category }) => category,
  inferred_form: ({ form }) => form,
  skill: ({ skill }) => skill,
  repository: ({ repository }) => repository,
  status: ({ status }) => status,
  duration_ms: ({ durationMs }) => durationMs,
  input_tokens: ({ inputTokens }) => inputTokens,
  output_tokens: ({ outputTokens }) => outputTokens,
  cache_read_tokens: ({ cacheReadTokens }) => cacheReadTokens,
  cache_write_5m_tokens: ({ cacheWrite5mTokens }) => cacheWrite5mTokens,
  cache_write_1h_tokens: ({ cacheWrite1hTokens }) => cacheWrite1hTokens,
  cache_missed: ({ cacheMissed }) => cacheMissed,
  input_rate: ({ rates }) => decimal(rates?.input),
  output_rate: ({ rates }) => decimal(rates?.output),
  cache_read_rate: ({ rates }) => decimal(rates?.cacheRead),
  cache_write_5m_rate: ({ rates }) => decimal(rates?.cacheWrite5m),
  cache_write_1h_rate: ({ rates }) => decimal(rates?.cacheWrite1h),
  priced: ({ priced }) => priced,
  rates_changed: ({ ratesChanged }) => ratesChanged,
  cost: ({ cost }) => usd(cost),
  reported_cost: ({ reportedCost }) => usd(reportedCost),
  billing_mode: ({ billingMode }) => billingMode,
  billing_rule: ({ billingRule }) => billingRule,
  key: ({ key }) => key.key && key.label,
};
// A released column keeps its place, so a later dimension's goes last.
for (const { field } of TEXT_DIMENSIONS) REQUEST_COLUMNS[columnOf(field)] ??= (request) => request[field];
