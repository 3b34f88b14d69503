export {
  fastBesideSeat,
  lastDaysOf,
  lastRequestAt,
  type LatestRequest,
  latestRequests,
  usualHours,
} from './activity';
export { spendByBillingRule, spendSince, spendSinceEach, workSince } from './spend-since';
