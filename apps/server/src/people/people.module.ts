import { Module } from '@nestjs/common';
import { KeyResolver } from './key.resolver';
import { LinkResolver } from './link.resolver';
import { MemberResolver } from './member.resolver';

@Module({ providers: [KeyResolver, LinkResolver, MemberResolver] })
export class PeopleModule {}
