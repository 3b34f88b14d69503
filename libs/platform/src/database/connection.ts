import { hash } from 'node:crypto';
import pg from 'pg';
import { Prisma } from '../generated/client';

/** Longer values make a batch that is worth a plan of its own. */
const MAX_PREPARED_LENGTH = 20_000;

const lengthOf = (values: unknown[]): number =>
  values.reduce<number>((sum, value) => sum + String(value).length, 0);

export const statementName = (text: string): string => hash('sha1', text);

const TYPES = new pg.TypeOverrides();
TYPES.setTypeParser(pg.types.builtins.INT8, BigInt);

/** By the statement that opened their transaction, until its opener has taken them. */
const opened = new Map<string, Connection>();
let transactions = 0;

/** A connection whose transactions Prisma starts and ends, while raw SQL goes past it, at a third of the cost. */
export class Connection extends pg.Client {
  /** What opened the transaction under way. */
  private opening?: string;
  private isPastPoolers?: boolean;

  /** `opening` starts with `BEGIN`. With `prepares`, statements keep their plans, where the connection allows it. */
  static async open(
    tx: Prisma.TransactionClient,
    statements: string,
    prepares: boolean,
  ): Promise<Prisma.TransactionClient> {
    const opening = `${statements} -- ${++transactions}`;
    let connection: Connection;
    try {
      await tx.$executeRawUnsafe(opening);
      connection = opened.get(opening) as Connection;
    } finally {
      opened.delete(opening);
    }
    const isPrepared = prepares && (await connection.keepsStatements());
    const run = (strings: TemplateStringsArray | Prisma.Sql, values: unknown[]): Promise<pg.QueryResult> =>
      connection.run(opening, 'text' in strings ? strings : Prisma.sql(strings, ...values), isPrepared);
    type Raw = (strings: TemplateStringsArray | Prisma.Sql, ...values: unknown[]) => Promise<unknown>;
    const $queryRaw: Raw = async (strings, ...values) => (await run(strings, values)).rows;
    const $executeRaw: Raw = async (strings, ...values) => (await run(strings, values)).rowCount ?? 0;
    return Object.create(tx, {
      $queryRaw: { value: $queryRaw },
      $executeRaw: { value: $executeRaw },
    }) as typeof tx;
  }

  override query(...args: unknown[]): never {
    const { text = '' } = args[0] as Partial<pg.QueryConfig>;
    // Prisma sends this by itself and waits for it. The opening has its own, with the transaction's settings.
    if (text === 'BEGIN') return Promise.resolve({ rowCount: 0 }) as never;
    if (text.startsWith('BEGIN')) opened.set((this.opening = text), this);
    if (text === 'COMMIT' || text === 'ROLLBACK') this.opening = undefined;
    return Reflect.apply(super.query, this, args) as never;
  }

  /** A pooler gives out process ids of its own, and may send the next transaction to another process. */
  async keepsStatements(): Promise<boolean> {
    if (this.isPastPoolers === undefined) {
      const { rows } = await super.query<{ id: number }>('SELECT pg_backend_pid() AS id');
      this.isPastPoolers = rows[0]?.id === (this as { processID?: number }).processID;
    }
    return this.isPastPoolers;
  }

  private async run(opening: string, statement: Prisma.Sql, prepares: boolean): Promise<pg.QueryResult> {
    // By now the connection may be in another organisation's transaction.
    if (opening !== this.opening)
      throw Object.assign(new Error('The transaction has ended.'), { code: 'P2028' });
    const { text } = statement;
    const values = statement.values.map((value) => (value instanceof Date ? value.toISOString() : value));
    const name = prepares && lengthOf(values) < MAX_PREPARED_LENGTH ? statementName(text) : undefined;
    try {
      return await super.query({ name, text, values, types: TYPES });
    } catch (error) {
      // In Prisma's shape, and without the row that Postgres may quote.
      if (!(error instanceof pg.DatabaseError)) throw error;
      throw new Error(error.message, { cause: { originalCode: error.code } });
    }
  }
}
