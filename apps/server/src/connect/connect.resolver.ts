import { ObjectType, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { ALWAYS, type Org, readerOfEveryone } from '@tokentab/orgs';
import { Refusal } from '@tokentab/platform';
import { totalSpend } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg, Has, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import { PublicAddress } from '../core/config';
import { clientSetup } from './client-setup';

@ObjectType('ClientSetup', { description: 'Two ways to make Claude Code send its telemetry here.' })
class ClientSetupType {
  @Has(() => String, "What to merge into Claude Code's settings.json.") settingsJson!: string;
  @Has(() => String, 'A command that does so, with a backup.') command!: string;
}

@Resolver(() => OrgType)
@Allow(READERS)
export class ConnectResolver {
  constructor(private readonly address: PublicAddress) {}

  @ResolveField(() => Boolean, {
    description: 'True for the organisation that `--demo` fills with made-up telemetry.',
  })
  isDemo(@Parent() org: Org): boolean {
    return org.demoMadeOn !== null;
  }

  @Reads(() => Boolean, "Whether anyone's request has been counted yet, on any day.")
  async hasRequests(@CurrentCall() call: Call): Promise<boolean> {
    const { requests } = await call.read((tenant) =>
      totalSpend(readerOfEveryone(tenant), ALWAYS, ['requests']),
    );
    return requests > 0;
  }

  @ResolveField(() => ClientSetupType, { description: 'The settings to paste.' })
  @Allow(ADMINS)
  clientSettings(
    @Arg('ingestKey', () => String, "An ingest key's secret, or a placeholder for one. It is not looked up.")
    ingestKey: string,
    @Arg(
      'named',
      () => Boolean,
      "Whether they send git's email. That needs a POSIX shell, so not on Windows.",
      true,
    )
    named: boolean,
    @Arg('guard', () => Boolean, 'Whether they have the hooks that let a budget warn or stop.', false)
    guard: boolean,
  ): ClientSetupType {
    // It goes into a command and a header as it is.
    if (!/^[\w-]{1,200}$/.test(ingestKey))
      throw new Refusal('BAD_USER_INPUT', 'ingestKey can hold only letters, digits, "_" and "-".');
    return clientSetup(this.address.url, ingestKey, {
      nameCommand: named ? undefined : null,
      guard: guard ? 'allow' : undefined,
    });
  }
}
