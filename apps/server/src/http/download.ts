import { Readable } from 'node:stream';
import { type CallerReader, readerFor } from '@tokentab/orgs';
import { requestPage, type SpendFilter } from '@tokentab/reports';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { credentialOf } from '../access';
import type { Services } from '../services';

export const ROWS_AT_ONCE = 1000;

/** Each read is a short transaction of its own, so that a slow download holds no connection or snapshot. */
export type Read = <T>(work: (reader: CallerReader) => Promise<T>) => Promise<T>;

export function readsFor({ database }: Services, { caller }: FastifyRequest): Read {
  const credential = credentialOf(caller);
  return (work) =>
    database.forOrg(credential.orgId, async (tenant) => work(await readerFor(tenant, credential)), {
      snapshot: true,
    });
}

export async function* requestPages(
  read: Read,
  filter: SpendFilter,
): AsyncGenerator<Awaited<ReturnType<typeof requestPage>>, void> {
  let after: string | undefined;
  do {
    const page = await read((reader) => requestPage(reader, filter, { first: ROWS_AT_ONCE, after }));
    yield page;
    after = page.nextCursor ?? undefined;
  } while (after);
}

/** A refusal comes before the first byte. A later fault breaks the connection, so the file never looks whole. */
export async function sendDownload(
  { log }: Services,
  reply: FastifyReply,
  { type, name, pieces }: { type: string; name?: string; pieces: AsyncGenerator<string, void> },
): Promise<FastifyReply> {
  const { value: first = '' } = await pieces.next();
  async function* file(): AsyncGenerator<string> {
    yield first as string;
    yield* pieces;
  }
  const body = Readable.from(file(), { objectMode: false }).on('error', (error) =>
    log.error({ error }, 'A download broke off'),
  );
  return reply
    .type(type)
    .header('content-disposition', name ? `attachment; filename="${name}"` : 'attachment')
    .send(body);
}
