import { Int, Mutation, Resolver } from '@nestjs/graphql';
import { lockLedger, followSetting } from '@tokentab/ledger';
import {
  createKey,
  endKeyOverlap,
  KeyRing,
  listKeys,
  listMembers,
  revokeKey,
  rotateKey,
  updateKey,
} from '@tokentab/orgs';
import type { Tenant, Warning } from '@tokentab/platform';
import { nearNames } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { AfterIdArg, Arg, IdArg } from '../graphql/fields';
import { optionalIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { CreateKeyInput, KeyType, NewKeyType, UpdateKeyInput } from './key.types';
import { PageSizeArg, ReadsPage, SearchArg } from './lookup';

@Resolver(() => OrgType)
@Allow(ADMINS)
export class KeyResolver {
  constructor(private readonly keyRing: KeyRing) {}

  @ReadsPage(() => [KeyType], 'Every key, revoked ones too, oldest first.', 1000)
  keys(
    @CurrentCall() call: Call,
    @SearchArg('name, owner, team or hint') search?: string,
    @PageSizeArg() first?: number,
    @AfterIdArg() afterId?: number,
  ): Promise<KeyType[]> {
    return call.read((tenant) => listKeys(tenant, call.now, { search, first, afterId }));
  }

  @Mutation(() => NewKeyType, { description: 'Creates a key.' })
  createKey(
    @CurrentCall() call: Call,
    @Arg('input', () => CreateKeyInput, 'The key.') input: CreateKeyInput,
  ): Promise<NewKeyType> {
    return call.write(async (tenant) => {
      call.warn(...(await nearWorkloads(tenant, input.workload)));
      return createKey(tenant, { ...input, teamId: optionalIdFrom(input.teamId) });
    });
  }

  @Mutation(() => KeyType, { description: 'A new default billing mode applies to history too.' })
  async updateKey(
    @CurrentCall() call: Call,
    @IdArg('id', 'The key.') id: number,
    @Arg('input', () => UpdateKeyInput, 'The changes.') input: UpdateKeyInput,
  ): Promise<KeyType> {
    await call.write(async (tenant) => {
      await lockLedger(tenant);
      const { affectsHistory } = await updateKey(tenant, id, input);
      if (affectsHistory)
        await followSetting(tenant, "A key's default billing mode changed.", { keyIds: [id] });
    });
    return keyById(call, id);
  }

  @Mutation(() => NewKeyType, {
    description:
      'Gives a key a new secret. A client keeps the old one until it restarts, hence the overlap. Browsers that the key signed in end with the old secret, but for the one that asks.',
  })
  async rotateKey(
    @CurrentCall() call: Call,
    @IdArg('id', 'The key.') id: number,
    @Arg('overlapHours', () => Int, 'How long the old secret goes on working, up to 90 days.', 168)
    overlapHours: number,
  ): Promise<NewKeyType> {
    const key = await call.write((tenant) => rotateKey(tenant, id, overlapHours, call.now, call.cookie));
    this.keyRing.forget();
    call.warn(...key.warnings);
    return key;
  }

  @Mutation(() => KeyType, {
    description:
      'Ends the old secrets of a rotated key, and signs out its other browsers. The new secret goes on working.',
  })
  async endKeyOverlap(@CurrentCall() call: Call, @IdArg('id', 'The key.') id: number): Promise<KeyType> {
    await call.write((tenant) => endKeyOverlap(tenant, id, call.now, call.cookie));
    this.keyRing.forget();
    return keyById(call, id);
  }

  @Mutation(() => KeyType, {
    description:
      'Ends a key for good, with its new secret and any old one: at once in this process, and within five seconds in all. Its history stays.',
  })
  async revokeKey(@CurrentCall() call: Call, @IdArg('id', 'The key.') id: number): Promise<KeyType> {
    call.warn(...(await call.write((tenant) => revokeKey(tenant, id, call.now))));
    this.keyRing.forget();
    return keyById(call, id);
  }
}

/** A slip in a name would split one workload's spend over two members. */
async function nearWorkloads(tenant: Tenant, typed?: string): Promise<Warning[]> {
  if (typed === undefined) return [];
  const names = (await listMembers(tenant, undefined, { kinds: ['WORKLOAD'] })).map(({ label }) => label);
  if (names.some((name) => name.toLowerCase() === typed.trim().toLowerCase())) return [];
  return nearNames(typed, names, 1).map((near) => ({
    code: 'UNKNOWN_NAME',
    field: 'workload',
    message: `This makes a new workload beside "${near}". If they are one, merge them.`,
  }));
}

async function keyById(call: Call, id: number): Promise<KeyType> {
  return (await call.read((tenant) => listKeys(tenant, call.now, { id })))[0] as KeyType;
}
