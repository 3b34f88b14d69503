import type { Socket } from 'node:net';
import pg from 'pg';
import type { Log } from '../log';

interface PoolLimits {
  size: number;
  /** For a free connection, or a new one. */
  waitMs: number;
  /** A connection in use that is silent for this long is taken for dead. */
  silenceMs: number;
}

/**
 * A pool that gets over a failover. That leaves connections which neither answer nor close, and TCP takes a
 * quarter of an hour to give up on them.
 */
export function openPool(
  url: string,
  { size, waitMs, silenceMs }: PoolLimits,
  log: Log,
  Client = pg.Client,
): pg.Pool {
  const idle = new Set<Socket>();
  const pool = new pg.Pool({
    Client,
    connectionString: url,
    application_name: 'tokentab',
    min: 1,
    max: size,
    // A new connection has cold caches in Postgres, which makes its first writes a good deal dearer.
    idleTimeoutMillis: 300_000,
    connectionTimeoutMillis: waitMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  return pool
    .on('error', (error) => log.debug({ error }, 'An idle database connection closed'))
    .on('connect', (client) => {
      // A connection in use reports its failure to its query, and would also crash the process here.
      client.on('error', () => undefined);
      const socket = socketOf(client);
      socket.on('close', () => idle.delete(socket));
      socket.on('timeout', () => {
        // The idle ones most likely went the same way, and each would cost another caller the same wait.
        for (const dead of [socket, ...idle])
          dead.destroy(new Error('Postgres was silent until the timeout.'));
      });
    })
    .on('acquire', (client) => idle.delete(socketOf(client).setTimeout(silenceMs)))
    .on('release', (_error, client) => {
      const socket = socketOf(client).setTimeout(0);
      if (!socket.destroyed) idle.add(socket);
    });
}

function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket;
}
