import { hash } from 'node:crypto';
import { RejectedRecord } from '../errors';
import { RECORD_LIMITS } from '../limits';
import type { AttributeValue, SumPoint } from '../otlp/items';
import type { CostPointRecord, Outcome, OutcomePointRecord } from '../records';
import type { AgentAdapter } from './adapter';
import { claudeSender, type Name, repositoryOf, sessionOf } from './claude-code-attributes';
import { costCenterOf, teamOf } from './common';
import { nanosFromUsd, text } from './values';

type Point = SumPoint<Name>;

const LINES = new Map<string | undefined, Outcome>([
  ['added', 'linesAdded'],
  ['removed', 'linesRemoved'],
]);
const EDITS = new Map<string | undefined, Outcome>([
  ['accept', 'editsAccepted'],
  ['reject', 'editsRejected'],
]);

export const CLAUDE_CODE_SUMS: AgentAdapter<Name>['sums'] = {
  'claude_code.cost.usage': readCostPoint,
  'claude_code.commit.count': counting(() => 'commits'),
  'claude_code.pull_request.count': counting(() => 'pullRequests'),
  'claude_code.lines_of_code.count': counting((point) => LINES.get(text(point, 'type'))),
  'claude_code.code_edit_tool.decision': counting((point) => EDITS.get(text(point, 'decision'))),
  'claude_code.active_time.total': counting(() => 'activeMs'),
};

function readCostPoint(point: Point, atMicros: number): CostPointRecord {
  const costNanos = nanosFromUsd(point.value);
  if (costNanos === undefined)
    throw new RejectedRecord('A cost point is negative, too large or not a number.');
  return {
    type: 'costPoint',
    atMicros,
    startMicros: Math.round(point.startNanos / 1000),
    sender: claudeSender(point),
    sessionId: sessionOf(point),
    series: hash('sha256', JSON.stringify(entriesOf(point)), 'base64url').slice(0, 22),
    cumulative: point.cumulative,
    // Older clients don't say, and then any of it could be narration.
    auxiliary: (text(point, 'query_source') ?? 'auxiliary') === 'auxiliary',
    costNanos,
  };
}

function counting(
  outcomeOf: (point: Point) => Outcome | undefined,
): (point: Point, atMicros: number) => OutcomePointRecord | undefined {
  return (point, atMicros) => {
    const outcome = outcomeOf(point);
    if (!outcome) return undefined;
    if (!(point.value >= 0 && point.value <= RECORD_LIMITS.outcomes))
      throw new RejectedRecord(`A point of ${point.metric} is negative, too large or not a number.`);
    const [sender, sessionId, repository] = [claudeSender(point), sessionOf(point), repositoryOf(point)];
    // The sender as the point has it, so that a file of the same export, which lacks our header, is known again.
    const origin = [
      sessionId,
      repository,
      sender.email,
      sender.enduserId,
      sender.accountId,
      sender.installationId,
    ];
    // Nothing names a process, so a cumulative series is told apart by its start.
    const series = [outcome, entriesOf(point), Math.round(point.startNanos / 1000)];
    return {
      type: 'outcomePoint',
      atMicros,
      sender,
      sessionId,
      repository,
      team: teamOf(point),
      costCenter: costCenterOf(point),
      stream: hashOf(point.cumulative ? [origin, series] : origin),
      mark: point.cumulative ? undefined : hashOf([series, atMicros]),
      outcome,
      value: Math.round(outcome === 'activeMs' ? point.value * 1000 : point.value),
    };
  };
}

const entriesOf = (point: Point): [string, AttributeValue][] =>
  point.entries().sort(([a], [b]) => (a < b ? -1 : Number(a > b)));

/** These are stored, so what goes into them must never change. */
const hashOf = (parts: unknown[]): string =>
  String(hash('sha256', JSON.stringify(parts), 'buffer').readBigInt64BE());
