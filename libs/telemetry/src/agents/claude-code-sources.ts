import type { Category } from '../categories';
import { IMPORTED_SOURCES } from '../transcripts/names';

/** A name that ends in `*` stands for a family. */
const SOURCES: Partial<Record<Category, string[]>> = {
  MAIN: ['repl_main_thread', 'sdk', IMPORTED_SOURCES.main],
  SUBAGENT: ['agent', IMPORTED_SOURCES.subagent],
  TOOL: [
    'web_search_tool',
    'web_fetch_apply',
    'side_question',
    'chrome_mcp',
    'mcp_datetime_parse',
    'insights',
    'feedback',
    'artifact_*',
    'plugin_*',
  ],
  NARRATION: ['agent_summary'],
  COMPACTION: ['compact', 'compact_fab_check'],
  SUGGESTION: ['prompt_suggestion'],
  HOUSEKEEPING: [
    'generate_session_title',
    'teleport_generate_title',
    'rename_generate_name',
    'agent_namer',
    'away_summary',
    'tool_use_summary_generation',
    'extract_memories*',
    'auto_dream',
    'resume_cache_warm',
    'model_validation',
    'quota_check',
  ],
  CLASSIFIER: ['auto_mode*', 'agent_classifier', 'subagent_config_classifier', 'hook_*'],
};

export function claudeCodeCategory(source: string): Category {
  const [stem = ''] = source.split(':', 1);
  for (const [category, names] of Object.entries(SOURCES) as [Category, string[]][]) {
    if (names.some((name) => (name.endsWith('*') ? stem.startsWith(name.slice(0, -1)) : stem === name))) {
      return category;
    }
  }
  return 'OTHER';
}
