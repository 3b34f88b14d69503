import { askService, type Connection } from '../api';
import { aligned } from '../columns';
import { countOf, printable, thousands } from '../wording';

interface Summary {
  id: string;
  name: string;
  suspendedAt: string | null;
  lastExportAt: string | null;
  members: number;
  recentRequests: string;
  pendingBatches: number;
  backlogSeconds: number;
  failedBatches: number;
}

const ORGS = `{
  orgs { id name createdAt suspendedAt lastExportAt members recentRequests pendingBatches backlogSeconds failedBatches }
}`;

export async function listOrgs(options: Connection & { json?: boolean }): Promise<void> {
  const { orgs } = await askService<{ orgs: Summary[] }>(options, ORGS);
  if (options.json) return console.log(JSON.stringify(orgs, null, 2));
  if (orgs.length === 0)
    return console.log('There is no organisation yet. Make one with: tokentab orgs create NAME');
  const rows = orgs.map((org) => [
    printable(org.name) + (org.suspendedAt ? ' (suspended)' : ''),
    org.id,
    thousands(org.members),
    thousands(org.recentRequests),
    backlogOf(org),
    org.lastExportAt?.slice(0, 16).replace('T', ' ') ?? 'never',
  ]);
  const heading = ['Organisation', 'Id', 'Members', 'Requests in 30 days', 'Backlog', 'Last export (UTC)'];
  console.log(aligned([heading, ...rows]).join('\n'));
}

function backlogOf({ pendingBatches, backlogSeconds, failedBatches }: Summary): string {
  const parts = [
    pendingBatches > 0 && `${countOf(pendingBatches, 'batch', 'batches')}, ${Math.round(backlogSeconds)} s`,
    failedBatches > 0 && `${thousands(failedBatches)} failed`,
  ];
  return parts.filter(Boolean).join('; ') || 'none';
}
