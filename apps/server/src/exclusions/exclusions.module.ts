import { Module } from '@nestjs/common';
import { HeldResolver } from './held.resolver';
import { VoidingResolver } from './voiding.resolver';

@Module({ providers: [HeldResolver, VoidingResolver] })
export class ExclusionsModule {}
