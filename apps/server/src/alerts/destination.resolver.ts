import { Inject } from '@nestjs/common';
import { ID, Int, Mutation, Resolver } from '@nestjs/graphql';
import { deleteDestination } from '@tokentab/budgets';
import {
  createDestination,
  createWebhook,
  listDestinations,
  MAX_SIGNING_OVERLAP_HOURS,
  type OutboxSetup,
  rotateSigningSecret,
  slackKindOf,
  updateDestination,
} from '@tokentab/outbox';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { Arg, IdArg, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import {
  CreateSlackDestinationInput,
  CreateWebhookDestinationInput,
  DestinationType,
  NewWebhookDestinationType,
  UpdateSlackDestinationInput,
  UpdateWebhookDestinationInput,
} from './destination.types';
import { OUTBOX_SETUP } from './outbox-setup';

@Resolver(() => OrgType)
@Allow(ADMINS)
export class DestinationResolver {
  constructor(@Inject(OUTBOX_SETUP) private readonly setup: OutboxSetup) {}

  @Reads(() => [DestinationType], 'Where alerts can go.', { rows: 100 })
  destinations(@CurrentCall() call: Call): Promise<DestinationType[]> {
    return call.read(listDestinations);
  }

  @Mutation(() => DestinationType, { description: "Its host must be in the operator's OUTBOUND_HOSTS." })
  createSlackDestination(
    @CurrentCall() call: Call,
    @Arg('input', () => CreateSlackDestinationInput, 'The destination.') input: CreateSlackDestinationInput,
  ): Promise<DestinationType> {
    return call.write((tenant) => createDestination(tenant, this.setup, slackKindOf(input), input));
  }

  @Mutation(() => DestinationType, {
    description: 'Renames a destination, or gives it a new secret or channel.',
  })
  updateSlackDestination(
    @CurrentCall() call: Call,
    @IdArg('id', 'The destination.') id: number,
    @Arg('input', () => UpdateSlackDestinationInput, 'The change.') input: UpdateSlackDestinationInput,
  ): Promise<DestinationType> {
    return call.write((tenant) => updateDestination(tenant, this.setup, id, input));
  }

  @Mutation(() => NewWebhookDestinationType, {
    description: "Makes a signed webhook. Its host must be in the operator's OUTBOUND_HOSTS.",
  })
  createWebhookDestination(
    @CurrentCall() call: Call,
    @Arg('input', () => CreateWebhookDestinationInput, 'The destination.')
    input: CreateWebhookDestinationInput,
  ): Promise<NewWebhookDestinationType> {
    return call.write((tenant) => createWebhook(tenant, this.setup, input));
  }

  @Mutation(() => DestinationType, { description: 'Renames a signed webhook, or gives it a new address.' })
  updateWebhookDestination(
    @CurrentCall() call: Call,
    @IdArg('id', 'The destination.') id: number,
    @Arg('input', () => UpdateWebhookDestinationInput, 'The change.') input: UpdateWebhookDestinationInput,
  ): Promise<DestinationType> {
    return call.write((tenant) => updateDestination(tenant, this.setup, id, input));
  }

  @Mutation(() => NewWebhookDestinationType, { description: 'Gives a signed webhook a new secret.' })
  rotateWebhookSecret(
    @CurrentCall() call: Call,
    @IdArg('id', 'The destination.') id: number,
    @Arg(
      'overlapHours',
      () => Int,
      `For how long the secret before it signs too, from 0 to ${MAX_SIGNING_OVERLAP_HOURS}.`,
      24,
    )
    overlapHours: number,
  ): Promise<NewWebhookDestinationType> {
    return call.write((tenant) => rotateSigningSecret(tenant, this.setup, id, overlapHours));
  }

  @Mutation(() => ID, {
    description: 'Forgets its secret, takes it out of every budget and rule, and returns its id.',
  })
  async deleteDestination(
    @CurrentCall() call: Call,
    @IdArg('id', 'The destination.') id: number,
  ): Promise<number> {
    await call.write((tenant) => deleteDestination(tenant, id));
    return id;
  }
}
