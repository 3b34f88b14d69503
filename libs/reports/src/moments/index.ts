export { lastRequestAt, usualHours } from './activity';
export { spendByBillingRule, spendSince, spendSinceEach, workSince } from './spend-since';
