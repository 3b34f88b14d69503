import type { Profile } from '../records';

/** What `tokentab import` sends. Under names of their own, a release that would count them twice takes none. */
export const IMPORT_EVENTS = { request: 'tokentab.transcript_request', total: 'tokentab.transcript_total' };

/** A transcript doesn't say why a request was made, but only whose thread it was on. */
export const IMPORTED_SOURCES = { main: 'transcript', subagent: 'transcript_subagent' };

export const isImported = ({ source }: Pick<Profile, 'source'>): boolean =>
  source === IMPORTED_SOURCES.main || source === IMPORTED_SOURCES.subagent;
