import { CLAUDE_CODE_SETTINGS } from './claude-code';
import type { ClientSettings } from './client';
import { CODEX_SETTINGS } from './codex';
import { GEMINI_CLI_SETTINGS } from './gemini-cli';

export const CLIENTS: ClientSettings[] = [CLAUDE_CODE_SETTINGS, CODEX_SETTINGS, GEMINI_CLI_SETTINGS];

export { CLAUDE_CODE_SETTINGS };
export type { ClientSettings, Destination, Inspection, Layer, Naming, Problem, Route, Table } from './client';
export { GRPC_METHODS } from './grpc-methods';
export { GUARD_HEADERS, hookOutput, VERDICT_PATH } from './guard-hooks';
export { isTable, setupCommandLine } from './layers';
export { nameHelper } from './name-helper';
export { isSameAddress, signalUrl } from './otlp-options';
