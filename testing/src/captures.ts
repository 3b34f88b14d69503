import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { packagePath } from '@tokentab/platform';
import { fromProtobuf, type Signal } from './otlp-schema';

export interface Totals {
  requests: number;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reportedCost: number;
}

export interface Post {
  path: string;
  headers: Record<string, string>;
  body: Buffer;
}

export interface Capture {
  name: string;
  grpc: boolean;
  posts: Post[];
  expected?: {
    total: Totals;
    bySource: Record<string, Totals>;
    metricCost: number | null;
    outcomes?: Record<string, number>;
    transcripts?: { total: Totals; hiddenCost: number };
  };
}

export const CAPTURE_DAYS = { from: '2026-12-25', to: '2026-12-29' };

const file = (...path: string[]): string => packagePath('testing/captures', ...path);

export function capture(name: string): Capture {
  const manifest = JSON.parse(readFileSync(file(name, 'manifest.json'), 'utf8')) as Capture & {
    posts: { file: string }[];
  };
  const posts = manifest.posts.map((post) => ({
    ...post,
    body: readFileSync(file(name, (post as Post & { file: string }).file)),
  }));
  return { name, posts, expected: manifest.expected, grpc: name.includes('grpc') };
}

/** The client's `projects` folder, of a capture that has transcripts. */
export const transcriptsOf = (name: string): string => file(name, 'projects');

export function allCaptures(): Capture[] {
  return readdirSync(file())
    .filter((name) => name !== 'README.md')
    .map(capture);
}

/** The export in a post, in the shape of OTLP/JSON, whatever carried it. */
export function messageOf({ path, headers, body }: Post): object {
  const framed = headers['content-type'] === 'application/grpc';
  const payload = framed ? body.subarray(5) : body;
  const bytes = (framed ? body[0] : headers['content-encoding']) ? gunzipSync(payload) : payload;
  if (headers['content-type'] === 'application/json') return JSON.parse(bytes.toString()) as object;
  const signal = (['logs', 'metrics'] as Signal[]).find((name) => path.includes(name)) ?? 'traces';
  return fromProtobuf(signal, bytes);
}
