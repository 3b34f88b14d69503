import { FileFault } from './limits';

// file-type knows the archives, which are a line each here, but none of the texts that are mistaken for an
// export. Its current release also needs Node 22.

type Kind = [looksLike: RegExp, name: string, remedy: string];

const SEND_EXPORT =
  "Send OTLP as JSON or protobuf, such as a file from an OpenTelemetry Collector's file or S3 exporter.";
const UNPACK = 'Unpack it and send each file, or give the folder to "tokentab upload".';

/** These may hold an export, so they are looked for first. */
const WRAPPERS: Kind[] = [
  [
    /^PK.{28}(\[Content_Types\]|_rels\/|docProps\/|xl\/)/s,
    'a spreadsheet or an Office document',
    SEND_EXPORT,
  ],
  [/^PK\cC\cD/, 'a zip archive', UNPACK],
  [/^.{257}ustar/s, 'a tar archive', UNPACK],
  [/^7z\xbc\xaf/, 'a 7-Zip archive', UNPACK],
  [/^(BZh\d1AY|\xfd7zXZ|\cD"M\cX)/, 'compressed with bzip2, xz or lz4', 'Send it plain, or as gzip or zstd.'],
  [
    /^--.+\r\ncontent-(disposition|type):/i,
    'a multipart form',
    'Send the file itself as the body: with curl, -T FILE -X POST or --data-binary @FILE, not -F.',
  ],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, 'UTF-32 text', 'Save it as UTF-8.'],
];

const OTHERS: Kind[] = [
  [
    /^ *(resource|descriptor|instrumentationScope): \{/m,
    "the console exporter's output, which is JavaScript notation and not OTLP",
    `Set OTEL_LOGS_EXPORTER=otlp in place of console. ${SEND_EXPORT}`,
  ],
  [
    /\b(ResourceLog|ResourceMetrics|ResourceSpans) #\d/,
    "the Collector's debug output",
    'Add a file exporter to the Collector, and send what that writes.',
  ],
  [
    /"(parentUuid|leafUuid|isSidechain)"\s*:|"type"\s*:\s*"(user|assistant|session_meta|response_item)"/,
    "a coding agent's session transcript, which lacks narration and other side requests",
    `"tokentab import" sends the usage in Claude Code's. Turn telemetry on with "tokentab setup". ${SEND_EXPORT}`,
  ],
  [
    /"resource_(logs|metrics|spans)"\s*:/,
    'JSON with snake_case keys',
    'OTLP/JSON has camelCase keys, such as resourceLogs: export it again with those.',
  ],
  [
    /"(hrTime|_rawAttributes)"\s*:/,
    "a dump of an OpenTelemetry SDK's own objects, such as Gemini CLI's telemetry outfile",
    SEND_EXPORT,
  ],
  [/^(\0[ -~\r\n]){2}|^([ -~\r\n]\0){2}/, 'UTF-16 text with no byte-order mark', 'Save it as UTF-8.'],
  [/^PAR1/, 'a Parquet file', SEND_EXPORT],
  [/^%PDF/, 'a PDF', SEND_EXPORT],
  [/^[^\0]{0,255}\0/, 'binary data of an unknown kind', SEND_EXPORT],
  [/^\s*</, 'HTML or XML', SEND_EXPORT],
  [/^\s*[{[]\s*["{\]]/, 'JSON with no resourceLogs, resourceMetrics or resourceSpans', SEND_EXPORT],
  [/^[^\n,;\t]{0,200}([,;\t])[^\n]{0,2000}\n[^\n]{0,2000}\1/, 'a CSV or another table', SEND_EXPORT],
];

/** `head` is the start of the file, a character to a byte. */
export function wrapperIn(head: string): FileFault | undefined {
  return faultOf(WRAPPERS, head);
}

export function otherKindIn(head: string): FileFault {
  return (
    faultOf(OTHERS, head.replace(/^\xef\xbb\xbf/, '')) ??
    new FileFault('foreign', `The file is not an OTLP export. ${SEND_EXPORT}`)
  );
}

function faultOf(kinds: Kind[], head: string): FileFault | undefined {
  const [, name, remedy] = kinds.find(([looksLike]) => looksLike.test(head)) ?? [];
  return name === undefined ? undefined : new FileFault('foreign', `The file is ${name}. ${remedy}`);
}
