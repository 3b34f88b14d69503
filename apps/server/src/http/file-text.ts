import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { Unsupported } from '../failures';

/** A file's text, in the given encoding or the one that the sample shows. */
export function textOf(
  body: Buffer,
  { encoding, sample = body }: { encoding?: string; sample?: Buffer },
): string {
  const chosen = encoding ?? detect(sample) ?? 'utf8';
  const name = chosen.slice(0, 40);
  if (!iconv.encodingExists(chosen))
    throw new Unsupported(`The file can't be read as ${name}. Save it as UTF-8.`);
  return iconv.decode(body, chosen);
}
