import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schema } from '../../api';
import { useViewer } from '../../state';
import { Notice } from '../../ui';

type Kind = Schema<'StatementCaveatKind'>;

const ROSTER = { path: '/settings/roster', name: 'the roster' };
const BILLS = { path: '/statements/invoice', name: 'Bills' };
const DATA_HEALTH = { path: '/data-health', name: 'Data health' };
const BILLING = { path: '/settings/billing', name: 'Billing' };

const MENDED_AT: Record<Kind, { path: string; name: string }> = {
  SEAT_WITHOUT_FEE: ROSTER,
  SEAT_NOT_IN_ROSTER: ROSTER,
  UNKNOWN_BILLING: ROSTER,
  NO_COST_CENTER: ROSTER,
  SEAT_IN_DOUBT: BILLING,
  UNPRICED_REQUESTS: { path: '/settings/prices', name: 'Prices' },
  HELD_REQUESTS: DATA_HEALTH,
  FAILED_BATCHES: DATA_HEALTH,
  REFUSED_EXPORTS: DATA_HEALTH,
  DAYS_NOT_BILLED: BILLS,
  SEATS_NOT_BILLED: BILLS,
  ACCOUNT_NOT_BILLED: BILLS,
  NOTHING_COUNTED: BILLS,
  TOTAL_NOT_FINAL: BILLS,
  TOTAL_BELOW_SEATS: BILLS,
};

interface CaveatsProps {
  caveats: { kind: Kind; summary: string }[];
  month: string;
}

/** What a statement lacks, each with a link to where an admin mends it. */
export function Caveats({ caveats, month }: CaveatsProps): ReactNode {
  const { isAdmin } = useViewer();
  if (caveats.length === 0) return null;
  return (
    <Notice tone="warn" title="What this statement lacks">
      {caveats.map(({ kind, summary }) => {
        const page = MENDED_AT[kind];
        const href = page === BILLS || page === BILLING ? `${page.path}?month=${month}` : page.path;
        return (
          <p key={summary}>
            {summary} {isAdmin && <Link href={href}>Open {page.name}</Link>}
          </p>
        );
      })}
    </Notice>
  );
}
