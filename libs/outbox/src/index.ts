export { deliverNext, type Outbox, waitingOutboxes } from './deliver';
export {
  destinationsOfMessage,
  queueDeliveries,
  retryFailed,
  unsentDeliveries,
  waitingMessageIds,
  withdrawFromOthers,
  withdrawMessage,
} from './deliveries';
export {
  closeDestination,
  createDestination,
  type Destination,
  destinationById,
  type DestinationFault,
  destinationFaults,
  listDestinations,
  reviveDestinations,
  updateDestination,
} from './destinations';
export {
  countDeliveries,
  type DeliveryHistory,
  deliveryHistory,
  HISTORY_DELIVERIES,
  type PastDelivery,
} from './history';
export {
  DELIVERY_WAITS,
  type DeliveryWaits,
  type Message,
  type MessageSource,
  type OutboxSetup,
} from './setup';
export { slackKindOf } from './slack/transports';
export {
  createWebhook,
  MAX_SIGNING_OVERLAP_HOURS,
  type NewWebhook,
  rotateSigningSecret,
} from './webhook/secrets';
