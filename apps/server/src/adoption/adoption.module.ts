import { Module } from '@nestjs/common';
import { AdoptionResolver, SpendAdoptionResolver } from './adoption.resolver';

@Module({ providers: [AdoptionResolver, SpendAdoptionResolver] })
export class AdoptionModule {}
