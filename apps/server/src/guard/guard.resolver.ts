import { Int, Mutation, Parent, Resolver } from '@nestjs/graphql';
import { guardStatus, listStops, release, stopByHand, storedVerdicts } from '@tokentab/budgets';
import { seesWholeOrg } from '@tokentab/orgs';
import { Refusal } from '@tokentab/platform';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS, READERS } from '../access';
import { BudgetType } from '../budgets/budget.types';
import { Arg, Reads } from '../graphql/fields';
import { idFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { BudgetGuardType, ReleaseWorkInput, StopType, StopWorkInput } from './guard.types';

function theOneIn<Name extends string>(
  input: Partial<Record<Name, string>>,
  choices: string,
): { [Each in Name]: Record<Each, number> }[Name] {
  const given = Object.entries<string | undefined>(input).filter(([, id]) => id !== undefined) as [
    Name,
    string,
  ][];
  if (given.length !== 1) throw new Refusal('BAD_USER_INPUT', `Give one of ${choices}.`);
  return Object.fromEntries(given.map(([name, id]) => [name, idFrom(id)])) as Record<Name, number>;
}

@Resolver(() => BudgetType)
export class BudgetGuardResolver {
  @Reads(
    () => BudgetGuardType,
    'Null where it only alerts, and for those who do not read the whole organisation.',
    { nullable: true },
  )
  @Allow(READERS)
  guard(@CurrentCall() call: Call, @Parent() { budget }: BudgetType): Promise<BudgetGuardType | null> {
    return call.read(async (reader) =>
      budget.onLimit === 'ALERT' || !seesWholeOrg(reader.visibility)
        ? null
        : guardStatus(reader, budget, call.now),
    );
  }
}

@Resolver(() => OrgType)
export class StopResolver {
  @Reads(
    () => [StopType],
    "Those made by hand or by a runaway rule, newest first. A budget's are in its `guard`.",
    { rows: 100 },
  )
  @Allow(OVERSEERS)
  stops(@CurrentCall() call: Call): Promise<StopType[]> {
    return call.read(listStops);
  }

  @Mutation(() => StopType, {
    description: 'Stops a member or a session until it is released, wherever the hooks are installed.',
  })
  @Allow(ADMINS)
  stopWork(
    @CurrentCall() call: Call,
    @Arg('input', () => StopWorkInput, 'Whom.') input: StopWorkInput,
  ): Promise<StopType> {
    const whom = theOneIn(input, 'memberId and sessionId');
    return call.write((reader) => stopByHand(reader, whom, call.now));
  }

  @Mutation(() => Int, {
    description:
      "Lifts stops that were made by hand or by a rule, and says how many. A budget's takes `grantExtra`.",
  })
  @Allow(ADMINS)
  releaseWork(
    @CurrentCall() call: Call,
    @Arg('input', () => ReleaseWorkInput, 'What.') input: ReleaseWorkInput,
  ): Promise<number> {
    const whom = theOneIn(input, 'id, memberId and sessionId');
    return call.write(async (reader) => {
      const verdicts = reader.visibility.kind === 'everyone' ? await storedVerdicts(reader) : [];
      for (const { action, budget, members, sessions } of verdicts) {
        const binds =
          'memberId' in whom
            ? members.some(([id]) => id === whom.memberId)
            : 'sessionId' in whom && sessions.some(([id]) => id === whom.sessionId);
        if (budget && action === 'STOP' && binds)
          call.warn({
            code: 'SIDE_EFFECT',
            message: `The budget "${budget.name}" still stops this work. Grant an extra to lift that.`,
          });
      }
      return release(reader, whom);
    });
  }
}
