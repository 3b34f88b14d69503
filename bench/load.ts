import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Load {
  connections: number;
  /** Spread evenly, as independent clients would send. Left out, each connection sends as fast as it is answered. */
  perSecond?: number;
}

export interface Post {
  key: string;
  path: string;
  body: Buffer;
  /** Further header lines, each with its line end. */
  headers?: string;
  /** Sent once this one is answered. */
  next?: Post;
}

/** What a hook asks after a batch of tools. */
export const hookCall = (key: string, name: string, session: string): Post => ({
  key,
  path: '/v1/verdict',
  body: Buffer.alloc(0),
  headers: `Tokentab-Event: PostToolBatch\r\nTokentab-User: ${name}\r\nTokentab-Session: ${session}\r\n`,
});

export function postAll(url: string, key: string, bodies: Buffer[], load: Load): Promise<void> {
  return postEach(
    url,
    bodies.map((body) => ({ key, path: '/v1/logs', body })),
    load,
  );
}

/** Posts over kept-alive connections, each waiting for its answer. Raw sockets keep the sender cheap. */
export async function postEach(
  url: string,
  posts: Post[],
  { connections, perSecond = Infinity }: Load,
): Promise<void> {
  const { hostname, port } = new URL(url);
  const waiting = posts.entries();
  const startMs = performance.now();
  const sender = async (): Promise<void> => {
    const socket = connect(Number(port), hostname).setNoDelay();
    for (const [index, first] of waiting) {
      const earlyMs = startMs + (index * 1000) / perSecond - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
      for (let post: Post | undefined = first; post; post = post.next) {
        const { key, path, body, headers = 'Content-Type: application/x-protobuf\r\n' } = post;
        const head = `POST ${path} HTTP/1.1\r\nHost: ${hostname}\r\nAuthorization: Bearer ${key}\r\n${headers}Content-Length: ${body.length}\r\n\r\n`;
        socket.write(Buffer.concat([Buffer.from(head), body]));
        const answer = String((await once(socket, 'data'))[0]);
        if (!answer.startsWith('HTTP/1.1 200')) throw new Error(`A post was refused: ${answer}`);
      }
    }
    socket.end();
  };
  await Promise.all(Array.from({ length: connections }, sender));
}
