import { Module } from '@nestjs/common';
import { OutcomeResolver } from './outcome.resolver';

@Module({ providers: [OutcomeResolver] })
export class OutcomesModule {}
