import { Parent, Resolver } from '@nestjs/graphql';
import type { Period } from '@tokentab/platform';
import { type Adoption, adoption, type Standing } from '@tokentab/statements';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg, CountArg, Reads } from '../graphql/fields';
import { IntervalEnum, SpendReportType } from '../spend/spend.types';
import {
  AdoptionMemberType,
  AdoptionPointType,
  AdoptionType,
  StandingEnum,
  TeamAdoptionType,
  VersionInUseType,
} from './adoption.types';

@Resolver(() => SpendReportType)
@Allow(READERS)
export class SpendAdoptionResolver {
  @Reads(
    () => AdoptionType,
    'Who was active, over 400 days at most. Null for a MEMBER, under a filter by anything but team, and for a range that has not begun.',
    { nullable: true },
  )
  adoption(@CurrentCall() call: Call, @Parent() { filter }: SpendReportType): Promise<AdoptionType | null> {
    return call.read((reader) => adoption(reader, filter, call.now));
  }
}

@Resolver(() => AdoptionType)
@Allow(READERS)
export class AdoptionResolver {
  @Reads(() => [AdoptionPointType], 'Every interval in the range, up to today.', { rows: 400 })
  trend(
    @CurrentCall() call: Call,
    @Parent() found: Adoption,
    @Arg('interval', () => IntervalEnum, 'The length of a step.', 'DAY') interval: Period,
  ): Promise<AdoptionPointType[]> {
    return call.read((reader) => found.trend(reader, interval));
  }

  @Reads(() => [TeamAdoptionType], 'By name.', { rows: 100 })
  teams(@CurrentCall() call: Call, @Parent() found: Adoption): Promise<TeamAdoptionType[]> {
    return call.read((reader) => found.teams(reader));
  }

  @Reads(() => [AdoptionMemberType], 'By name. Null in aggregate-only mode.', {
    rows: 'first',
    nullable: true,
  })
  members(
    @CurrentCall() call: Call,
    @Parent() found: Adoption,
    @Arg('standing', () => StandingEnum, 'Which people.', 'NEW') standing: Standing,
    @CountArg('first', 100, 10_000) first: number,
  ): Promise<AdoptionMemberType[] | null> {
    return call.read((reader) => found.members(reader, standing, first));
  }

  @Reads(() => [VersionInUseType], 'What each person last ran, the newest first.', { rows: 100 })
  clientVersions(@CurrentCall() call: Call, @Parent() found: Adoption): Promise<VersionInUseType[]> {
    return call.read((reader) => found.clientVersions(reader));
  }
}
