import { ID, ObjectType, Resolver } from '@nestjs/graphql';
import { listAuditEntries } from '@tokentab/orgs';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { AfterIdArg, CountArg, Has, Reads } from '../graphql/fields';
import { Moment } from '../graphql/scalars';
import { OrgType } from '../orgs/org.types';
import { withSummaries } from './summaries';

@ObjectType('AuditEntry', { description: 'A change that an admin made.' })
class AuditEntryType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => Moment, 'When it was made.') at!: Date;
  @Has(() => String, 'The person who made it, the name of the key, or the operator.') actor!: string;
  @Has(() => String, 'The change as a sentence, with the names that people and things have today.')
  summary!: string;
  @Has(() => String, 'The mutation or the route.') action!: string;
  @Has(
    () => String,
    "JSON: its arguments, and the id of its result. People's names and secrets are left out.",
  )
  details!: string;
}

@Resolver(() => OrgType)
@Allow(ADMINS)
export class AuditResolver {
  @Reads(() => [AuditEntryType], 'Every change that an admin made, newest first.', { rows: 'first' })
  auditLog(
    @CurrentCall() call: Call,
    @CountArg('first', 100, 1000) first: number,
    @AfterIdArg() after?: number,
  ): Promise<AuditEntryType[]> {
    return call.read(async (reader) => withSummaries(reader, await listAuditEntries(reader, first, after)));
  }
}
