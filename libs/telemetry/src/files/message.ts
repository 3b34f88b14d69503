import { ExportTooLarge, UnreadableExport } from '../errors';
import { namesASignal } from '../otlp/json';
import { type Circumstances, type ExportContents, readExport, readParsedExport } from '../read-export';
import { FileFault } from './limits';

/** Lines count from 1 and offsets from 0, both in the inflated file. */
export type Place = { line: number } | { offset: number };

/** One export message of a file, or why there is none at this place. */
export type FileMessage = { place: Place } & (
  { protobuf: Buffer } | { parsed: object; size: number } | { fault: Unreadable }
);

export const nameOf = (place: Place): string =>
  'line' in place ? `line ${place.line}` : `offset ${place.offset}`;

export const cutAt = (place: Place): FileFault =>
  new FileFault('cut', `The file is cut short in the message at ${nameOf(place)}.`);

export type Unreadable = Pick<FileFault, 'kind' | 'message'>;

const NO_SIGNAL: Unreadable = {
  kind: 'damaged',
  message: 'The message has no resourceLogs, resourceMetrics or resourceSpans.',
};

export function readMessage(message: FileMessage, circumstances: Circumstances): ExportContents | Unreadable {
  if ('fault' in message) return message.fault;
  try {
    if ('protobuf' in message) return readExport(message.protobuf, 'protobuf', circumstances);
    const { parsed } = message;
    // OTLP ignores unknown keys, but in a file an object that has only those is something else.
    const isExport = namesASignal(parsed) || Object.keys(parsed).length === 0;
    return isExport ? readParsedExport(parsed, circumstances) : NO_SIGNAL;
  } catch (error) {
    if (!(error instanceof UnreadableExport)) throw error;
    return {
      kind: error instanceof ExportTooLarge ? 'tooLarge' : 'damaged',
      message: error.message.replace(/^The body/, 'The message'),
    };
  }
}
