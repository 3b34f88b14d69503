import { createContext, use } from 'react';
import { graphql, type ResultOf } from '../api';

export const VIEWER = graphql(`
  query Viewer {
    me { role seesPeople member { id label } team { id name } otherOrgs { id name } }
    org {
      id name timeZone today privacyMode minGroupSize isDemo hasRequests
      tags { attribute dimension }
      freshness { revision recalculating secondsLeftToday }
    }
  }
`);

type Answer = ResultOf<typeof VIEWER>;

/** Who is looking. It decides what is offered; the service decides what is allowed. */
export type Viewer = Answer['me'] & {
  org: Answer['org'];
  isAdmin: boolean;
  /** An admin or a viewer, who reads the whole organisation. */
  isOverseer: boolean;
  /** Whether there is more to see by person than one's own page. */
  seesOthers: boolean;
};

export function viewerOf({ me, org }: Answer): Viewer {
  return {
    ...me,
    org,
    isAdmin: me.role === 'ADMIN',
    isOverseer: me.role === 'ADMIN' || me.role === 'VIEWER',
    seesOthers: me.seesPeople && me.role !== 'MEMBER',
  };
}

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('This page needs a signed-in visitor.');
  return viewer;
}
