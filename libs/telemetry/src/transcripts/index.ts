export { IMPORTED_SOURCES, isImported } from './names';
export { readTranscript, type SessionTotal, type Transcript, type TranscribedRequest } from './read';
export { importExport } from './write';
