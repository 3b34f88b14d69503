import { Module } from '@nestjs/common';
import { SavingsResolver } from './savings.resolver';

@Module({ providers: [SavingsResolver] })
export class SavingsModule {}
