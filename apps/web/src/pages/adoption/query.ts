import { graphql, type ResultOf } from '../../api';

/** One question for the whole page, since each would go through every person and seat again. */
export const ADOPTION = graphql(`
  query Adoption($filter: SpendFilter!, $interval: Interval!, $first: Int!) {
    org { spend(filter: $filter) { adoption {
      anonymous
      total { activePeople seats seatsInUse newPeople lapsedPeople neverUsedSeats neverUsedFees }
      trend(interval: $interval) { start activity { activePeople seats seatsInUse } }
      teams { label counts { activePeople seats seatsInUse newPeople lapsedPeople neverUsedSeats } }
      clientVersions { codingAgent version people }
      NEW: members(standing: NEW, first: $first) { key label lastDay }
      LAPSED: members(standing: LAPSED, first: $first) { key label lastDay }
      NEVER_USED: members(standing: NEVER_USED, first: $first) { key label lastDay }
    } } }
  }
`);

export type Adoption = NonNullable<ResultOf<typeof ADOPTION>['org']['spend']['adoption']>;

export const MOST_NAMES = 1000;

export const MEANINGS = {
  active: 'People with a request on these days. Workloads and anonymous installations are not people.',
  seats:
    "Of the roster's seats on the last day, those whose holder made a request with that vendor. Someone who pays by the token is active without a seat.",
  NEW: 'Their first request ever is in these days.',
  LAPSED: 'They made a request in these days or the 28 before, but none in the last 21.',
  NEVER_USED: 'Seats that telemetry never saw used. They may serve for chat, or a client that sends nothing.',
};
