import { Float, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import { Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count } from '../graphql/scalars';
import { AmountType } from '../spend/spend.types';

const REQUESTS = 'Requests that missed the cache.';
const PREMIUM =
  'What they cost over reading the same tokens from the cache. An unpriced request adds nothing.';

@ObjectType('CacheMisses', {
  description: 'Misses, as the client reported them or as inferred. A cold start is none.',
})
export class CacheMissesType {
  @MayWithhold(() => Count, REQUESTS) requests!: Figure;
  @Has(() => AmountType, PREMIUM) premium!: AmountType;
}

@ObjectType('CacheMissCause', { description: 'The misses that have one cause.' })
export class CacheMissCauseType {
  @MayHave(() => String, 'As the client named it; null where it named none.') cause!: string | null;
  @Has(
    () => Boolean,
    'True for narration forks, which report no outcome: they wrote more cache than they read.',
  )
  inferred!: boolean;
  @Has(() => Count, REQUESTS) requests!: Figure;
  @Has(() => AmountType, PREMIUM) premium!: AmountType;
}

@ObjectType('CacheEfficiency', { description: 'How well the prompt cache worked.' })
export class CacheEfficiencyType {
  @MayHave(() => Float, 'The share of all prompt tokens that were read from the cache.') readShare!:
    number | null;
  @Has(() => CacheMissesType, 'All misses.') misses!: CacheMissesType;
  @Has(() => [CacheMissCauseType], 'The misses by cause, costliest first.') causes!: CacheMissCauseType[];
  @Has(
    () => CacheMissesType,
    'The misses that `causes` leaves out: in aggregate-only mode, those of too few people.',
  )
  other!: CacheMissesType;
}
