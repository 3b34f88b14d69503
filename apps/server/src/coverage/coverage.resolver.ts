import { Parent, Resolver } from '@nestjs/graphql';
import { listMembers } from '@tokentab/orgs';
import { coverage, unattributed } from '@tokentab/reports';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { Reads } from '../graphql/fields';
import { SpendReportType } from '../spend/spend.types';
import { CoverageType, UnattributedType } from './coverage.types';

@Resolver(() => SpendReportType)
@Allow(READERS)
export class CoverageResolver {
  @Reads(() => CoverageType, 'What is known to be missing from these figures.', { rows: 1000 })
  coverage(@CurrentCall() call: Call, @Parent() { filter }: SpendReportType): Promise<CoverageType> {
    return call.read(async (reader) => {
      const { findings, ...figures } = await coverage(reader, filter, call.now);
      const members = await listMembers(
        reader,
        findings.flatMap(({ memberIds }) => memberIds),
      );
      return {
        ...figures,
        findings: findings.map((finding) => {
          const concerned = new Set(finding.memberIds);
          return { ...finding, members: members.filter(({ id }) => concerned.has(id)) };
        }),
      };
    });
  }

  @Reads(() => [UnattributedType], 'How much of it has no person, no team and no repository.', { rows: 3 })
  unattributed(
    @CurrentCall() call: Call,
    @Parent() { filter }: SpendReportType,
  ): Promise<UnattributedType[]> {
    return call.read((reader) => unattributed(reader, filter));
  }
}
