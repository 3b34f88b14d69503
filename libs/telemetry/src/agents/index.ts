import { PROFILE_DIMENSIONS } from '@tokentab/dimensions';
import type { AgentAdapter, EventReader } from './adapter';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { geminiCli } from './gemini-cli';
import { text } from './values';

export const ADAPTERS: AgentAdapter[] = [claudeCode, codex, geminiCli].map(withDimensions);

/** The adapter, which now also reads each attribute that a dimension declares for its agent. */
function withDimensions(adapter: AgentAdapter): AgentAdapter {
  const declared = PROFILE_DIMENSIONS.flatMap(({ field, attribute }) => {
    const name = attribute?.[adapter.id];
    return name ? { field, name } : [];
  });
  const extended =
    (read: EventReader<string>): EventReader<string> =>
    (event, atMicros) => {
      const record = read(event, atMicros);
      if (record?.type !== 'request') return record;
      for (const { field, name } of declared) {
        const value = text(event, name);
        if (value !== undefined) record.profile[field] = value;
      }
      return record;
    };
  return {
    ...adapter,
    attributes: [...adapter.attributes, ...declared.map(({ name }) => name)],
    events: Object.fromEntries(Object.entries(adapter.events).map(([name, read]) => [name, extended(read)])),
  };
}
