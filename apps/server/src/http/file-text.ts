import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { Unsupported } from '../failures';

const SAMPLE_BYTES = 50_000;

/** Detection takes a fifth of a second for each megabyte, and only what lies from the first accent on tells it anything. */
function sampleOf(body: Buffer): Buffer {
  const accent = body.findIndex((byte) => byte > 0x7f);
  const start = accent < SAMPLE_BYTES ? 0 : accent - SAMPLE_BYTES / 2;
  return body.subarray(start, start + 2 * SAMPLE_BYTES);
}

/** A file's text, in the given encoding or the one that the sample shows. */
export function textOf(
  body: Buffer,
  { encoding, sample = sampleOf(body) }: { encoding?: string; sample?: Buffer },
): string {
  const chosen = encoding ?? detect(sample) ?? 'utf8';
  const name = chosen.slice(0, 40);
  if (!iconv.encodingExists(chosen))
    throw new Unsupported(`The file can't be read as ${name}. Save it as UTF-8.`);
  return iconv.decode(body, chosen);
}
