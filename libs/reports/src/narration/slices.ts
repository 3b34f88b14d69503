import type { Reader } from '@tokentab/orgs';
import type { Key } from '../axes';
import { breakdown } from '../breakdown';
import type { SpendFilter } from '../filter';
import type { Share, Spend } from '../spend';
import { trend } from '../trend';
import { AgentTime, agentTimeBy, RUN_MINUTES } from './agent-time';

export interface Slice {
  key: string | null;
  share: Share | null;
  agentTime: AgentTime | null;
}

export interface RunLength {
  fromMinutes: number;
  toMinutes: number | null;
  agentTime: AgentTime | null;
}

export async function narrationByWeek(reader: Reader, filter: SpendFilter): Promise<Slice[]> {
  const times = await agentTimeBy(reader, filter, 'WEEK');
  return (await trend(reader, filter, 'WEEK')).map(({ start, withheld, spend }) => ({
    key: start,
    share: withheld ? null : shareIn(spend),
    agentTime: timeAt(times, start),
  }));
}

export async function narrationByClientVersion(
  reader: Reader,
  filter: SpendFilter,
  top: number,
): Promise<Slice[]> {
  const times = await agentTimeBy(reader, filter, 'CLIENT_VERSION');
  return (await breakdown(reader, filter, 'CLIENT_VERSION', top)).rows.map(({ key, spend }) => ({
    key,
    share: shareIn(spend),
    agentTime: timeAt(times, key),
  }));
}

export async function narrationByRunLength(reader: Reader, filter: SpendFilter): Promise<RunLength[]> {
  const times = await agentTimeBy(reader, filter, 'RUN_LENGTH');
  return RUN_MINUTES.map((fromMinutes, index) => ({
    fromMinutes,
    toMinutes: RUN_MINUTES[index + 1] ?? null,
    agentTime: timeAt(times, index),
  }));
}

const shareIn = (spend: Spend): Share | null => (spend.shows('narration') ? spend.narration : null);

function timeAt(times: Map<Key, AgentTime | null>, key: Key): AgentTime | null {
  const time = times.get(key);
  return time === undefined ? new AgentTime() : time;
}
