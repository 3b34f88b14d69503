import { Module } from '@nestjs/common';
import { OperatorResolver } from './operator.resolver';

@Module({ providers: [OperatorResolver] })
export class OperatorModule {}
