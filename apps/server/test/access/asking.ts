import { readFileSync } from 'node:fs';
import { packagePath } from '@tokentab/platform';
import type { Client } from '@tokentab/testing';
import { assertObjectType, buildSchema, type GraphQLField } from 'graphql';
import { OUTSIDER_ID } from './world';

/** For a service that is asked everything, and refuses much of it. */
export const SETTINGS = { TRUSTED_PROXIES: '127.0.0.1', MAX_API_CALLS_PER_SECOND: '100000' };

export const schema = buildSchema(readFileSync(packagePath('schema.graphql'), 'utf8'));

export const fieldsOf = (type: string): GraphQLField<unknown, unknown>[] =>
  Object.values(assertObjectType(schema.getType(type)).getFields());

export const WITHIN = {
  Query: (text: string): string => `{ ${text} }`,
  Org: (text: string): string => `{ org { ${text} } }`,
  Mutation: (text: string): string => `mutation { ${text} }`,
};

let addresses = 0;
/** From a new address each time, since refusals count as failed sign-ins. */
export function call(
  caller: Client,
  route: string,
  { id = OUTSIDER_ID, search = '' } = {},
): Promise<Response> {
  const [method, pattern = ''] = route.split(' ');
  const path = pattern
    .replace(':id', id)
    .replace(':month', '2026-12')
    .replace(/:file|\*/, 'x');
  const headers = {
    'x-forwarded-for': `10.0.${++addresses >> 8}.${addresses & 255}`,
    'content-type': 'application/json',
  };
  return caller.fetch(path + search, {
    method,
    headers,
    redirect: 'manual',
    body: method === 'POST' ? '{}' : undefined,
  });
}
