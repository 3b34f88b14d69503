import { Module } from '@nestjs/common';
import { APP_PIPE } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver, type MercuriusDriverConfig } from '@nestjs/mercurius';
import type { Log } from '@tokentab/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { AllowGuard, READERS } from '../access';
import { LOG } from '../core/config';
import { Metrics } from '../health/metrics';
import { CleanArguments } from './arguments';
import { formatErrors } from './errors';
import { checkCost } from './limits';
import { sliceLongLists } from './long-lists';
import { CACHED_QUERIES, checkExpansion, checkRepeats, checkText, MAX_QUERY_TOKENS } from './query-size';
import { resolveSiblings } from './siblings';

function operationNameOf({ method, query, body }: FastifyRequest): string | undefined {
  return ((method === 'GET' ? query : body) as { operationName?: string }).operationName;
}

function optionsOf(guard: AllowGuard, metrics: Metrics, log: Log): MercuriusDriverConfig {
  return {
    autoSchemaFile: true,
    transformSchema: (schema) => sliceLongLists(resolveSiblings(schema)),
    graphiql: false,
    // Without this, guards would skip every field below the root.
    fieldResolverEnhancers: ['guards'],
    // Before any of the body is read.
    additionalRouteOptions: {
      preParsing: (request: FastifyRequest, reply: FastifyReply) =>
        guard.allowRequest(request, reply, [...READERS, 'OPERATOR']),
    } as never,
    // No `jit`: it writes a query's literals into the code that it generates, and our queries come from tenants.
    cache: CACHED_QUERIES,
    graphql: { parseOptions: { maxTokens: MAX_QUERY_TOKENS } },
    context: ({ call }: FastifyRequest) => ({ call }),
    hooks: {
      preParsing: async (_schema, query) => checkText(query),
      preValidation: async (_schema, query) => {
        checkRepeats(query);
        checkExpansion(query);
      },
      preExecution: async (schema, query, { reply }, variables) =>
        checkCost(schema, query, operationNameOf(reply.request), variables),
      onResolution: async (execution, context) => {
        const { warnings } = context.reply.request.call;
        if (warnings.length > 0) execution.extensions = { warnings };
      },
    },
    errorFormatter: (execution, { reply }) => formatErrors(execution, reply, log, metrics) as never,
  };
}

/** The route. Its fields are in the features' resolvers. */
@Module({
  imports: [
    GraphQLModule.forRootAsync<MercuriusDriverConfig>({
      driver: MercuriusDriver,
      useFactory: optionsOf,
      inject: [AllowGuard, Metrics, LOG],
    }),
  ],
  providers: [{ provide: APP_PIPE, useClass: CleanArguments }],
})
export class GraphqlModule {}
