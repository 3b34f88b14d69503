import { graphql, type ResultOf } from '../../../api';

export const KEYS = graphql(`
  query Keys {
    me { keyId }
    org { keys {
      id name role hint oldHints defaultBillingMode createdAt overlapEndsAt revokedAt
      workload member { label } team { name }
    } }
  }
`);

export type Key = ResultOf<typeof KEYS>['org']['keys'][number];

export const ownerOf = ({ member, team }: Key): string | undefined => member?.label ?? team?.name;
