import { ROLLUP_TABLES } from '@tokentab/ledger';
import { figure, verdict } from '../report';
import type { Ledger } from './seed';

const LEDGER = ['requests', 'record_keys', 'sessions', 'profiles', 'identities'];

/** Tables with their indexes, as they lie on disk: vacuumed, and never rewritten. */
export async function measureStorage({ stage }: Ledger): Promise<void> {
  const [{ requests } = { requests: NaN }] = await stage.query<{ requests: number }>(
    'SELECT count(*)::int AS requests FROM requests',
  );
  const perRequest = async (tables: string[]): Promise<number> => {
    let sum = 0;
    for (const table of tables) {
      const [{ bytes } = { bytes: NaN }] = await stage.query<{ bytes: number }>(
        `SELECT sum(pg_total_relation_size(oid))::float8 AS bytes FROM pg_class
         WHERE oid = $1::regclass OR oid IN (SELECT relid FROM pg_partition_tree($1::regclass))`,
        [table],
      );
      figure(`  ${table}`, bytes / requests, 'bytes a request');
      sum += bytes / requests;
    }
    return sum;
  };
  const ledger = await perRequest(LEDGER);
  verdict('storage, with duplicate keys and indexes', ledger, 'bytes a request', { atMost: 350 });
  const rollups = await perRequest(ROLLUP_TABLES);
  figure('the rollups, beside it', rollups, 'bytes a request');
  const outcomes = await perRequest(['outcomes', 'outcome_origins']);
  verdict('what outcomes add to both', (100 * outcomes) / (ledger + rollups), '%', { atMost: 10 });
}
