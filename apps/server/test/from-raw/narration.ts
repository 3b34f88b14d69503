import {
  allRuns,
  context,
  cost,
  costliest,
  DAY_MS,
  distinct,
  everything,
  groups,
  HOUR_MS,
  inShares,
  isNarration,
  isOverhead,
  OFFSET_MS,
  over,
  scaled,
  START_OF,
  sum,
  taken,
  usd,
} from './rows';
import { breakdown, cache, intervals, share, spend } from './spend';

function runsIn(filter, sessionId) {
  const [since, before] = [Date.parse(filter.from) - OFFSET_MS, Date.parse(filter.to) + DAY_MS - OFFSET_MS];
  return allRuns
    .filter((run) => sessionId && run.session_id === sessionId)
    .map((run) => ({
      ...run,
      end: Date.parse(run.ended_at),
      start: Date.parse(run.ended_at) - run.duration_ms,
    }))
    .filter((run) => run.end >= since && run.start < before)
    .filter((run) => run.agent_id || (filter.subagentTypes?.includes(run.subagent_type) ?? true))
    .map((run) => ({ ...run, ms: Math.min(run.end, before) - Math.max(run.start, since) }));
}

export const ofAnAgent = (row) => row.agent_id !== '' || row.category === 'SUBAGENT' || isNarration(row);

/** Each agent with its background runs, or a whole session's where the client names none. */
export function agentsAtWork(filter) {
  return groups(
    taken(filter).filter((row) => inShares(row) && ofAnAgent(row)),
    (row) => `${row.session_id} ${row.session_id && row.agent_id}`,
  ).map(([, rows]) => ({
    rows,
    runs: runsIn(filter, rows[0].session_id).filter(
      (run) => run.background && run.agent_id === rows[0].agent_id,
    ),
  }));
}

export function timed(agents) {
  const rows = agents.filter(({ runs }) => runs.length > 0).flatMap((agent) => agent.rows);
  const runs = agents.flatMap((agent) => agent.runs);
  return { rows, runs, narration: rows.filter(isNarration), ms: sum(runs, 'ms') };
}

export function agentTime(agents) {
  const { rows, runs, narration, ms } = timed(agents);
  const perHour = (nanos) => (ms === 0 ? null : usd(scaled(nanos, HOUR_MS, ms)));
  return {
    ...{
      runs: String(runs.length),
      hours: over(ms, HOUR_MS),
      ownCost: usd(cost(rows) - cost(narration)),
      narrationCost: usd(cost(narration)),
    },
    ...{
      narrationShare: over(cost(narration), cost(rows)),
      refreshesPerHour: over(narration.length * HOUR_MS, ms),
    },
    ...{ narrationCostPerHour: perHour(cost(narration)), costPerHour: perHour(cost(rows)) },
  };
}

function spread(rows, key) {
  const shares = groups(
    rows.filter((row) => inShares(row) && key(row)),
    key,
  )
    .map(([, own]) => cost(own.filter(isNarration)) / cost(own))
    .sort((a, b) => a - b);
  const rank = (fraction) =>
    shares.length === 0 ? null : over(shares[Math.ceil(fraction * shares.length) - 1], 1);
  return { count: shares.length, median: rank(0.5), p90: rank(0.9), worst: rank(1) };
}

export function narrationReport(filter) {
  const rows = taken(filter);
  const own = rows.filter(isNarration);
  const agents = agentsAtWork(filter);
  const main = cost(rows.filter((row) => row.category === 'MAIN' && inShares(row)));
  const slice =
    (keyOf) =>
    ([key, part]) => ({
      key,
      share: share(part),
      agentTime: agentTime(agents.filter((agent) => agent.rows.map(keyOf).sort().at(-1) === key)),
    });
  const background = distinct(
    rows.filter((row) => isNarration(row) || runsIn(filter, row.session_id).some((run) => run.background)),
    (row) => row.member_id,
  );
  const interactive = distinct(
    everything.filter((row) => row.session_id && row.source?.startsWith('repl_main_thread')),
    (row) => row.session_id,
  );
  const minutes = ({ runs }) => sum(runs, 'duration_ms') / runs.length / 60_000;
  return {
    ...{
      share: share(rows),
      spend: spend(own),
      mainThreadCost: usd(main),
      costAgainstMainThread: over(cost(own), main),
    },
    inputToOutput: over(sum(own, 'input_tokens') + sum(own, 'cache_write_tokens'), sum(own, 'output_tokens')),
    inputToOutputWithCacheReads: over(sum(own, context), sum(own, 'output_tokens')),
    contextPerRefresh: over(sum(own, context), own.length),
    pricePerMillionContextTokens: own.length === 0 ? null : usd(scaled(cost(own), 1e6, sum(own, context))),
    models: breakdown(own, 'MODEL', 2),
    forms: costliest(own, (row) => row.fork).map(([fork, part]) => ({
      form: fork ? 'FORK' : 'SHORT_NOTES',
      spend: spend(part),
    })),
    cache: cache(own),
    agentTime: { ...agentTime(agents), untimedNarrationCost: usd(cost(own) - cost(timed(agents).narration)) },
    byWeek: intervals(rows, filter, 'WEEK').map(slice((row) => START_OF.WEEK(row.day))),
    byClientVersion: costliest(rows, (row) => row.client_version).map(slice((row) => row.client_version)),
    byRunLength: [0, 1, 3, 10, 30, 60].map((least, index, all) => ({
      agentTime: agentTime(
        agents.filter((agent) => minutes(agent) >= least && minutes(agent) < (all[index + 1] ?? Infinity)),
      ),
    })),
    memberSpread: spread(rows, (row) => row.member_id),
    sessionSpread: spread(rows, (row) => row.session_id),
    background: share(rows.filter((row) => background.includes(row.member_id))),
    interactive: share(rows.filter((row) => interactive.includes(row.session_id))),
    offTranscript: share(rows, (row) => isOverhead(row) || row.source === 'side_question'),
  };
}
