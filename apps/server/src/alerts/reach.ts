import { type Reader, seesWholeOrg } from '@tokentab/orgs';
import { destinationFaults } from '@tokentab/outbox';
import type { Warning } from '@tokentab/platform';
import type { ReachType } from './destination.types';

/** Says how far the alerts of a budget or a rule get, from the ids of its destinations. */
export async function loadReach(reader: Reader): Promise<(destinationIds: number[]) => ReachType> {
  const all = await destinationFaults(reader);
  return (destinationIds) => {
    const faults = all.filter(({ destinationId }) => destinationIds.includes(destinationId));
    return {
      reachesSlack: destinationIds.length > faults.filter(({ dead }) => dead).length,
      destinationFaults: seesWholeOrg(reader.visibility) ? faults : [],
    };
  };
}

export function deadDestinationWarnings(reach: ReachType): Warning[] {
  return reach.destinationFaults
    .filter(({ dead }) => dead)
    .map(({ destinationName, cause }) => ({
      code: 'SIDE_EFFECT',
      message: `No alert will arrive in "${destinationName}" until it is mended: it answers ${cause}.`,
      field: 'destinationIds',
    }));
}
