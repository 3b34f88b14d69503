import { orNull } from '@tokentab/reports';
import { type GraphQLSchema, isObjectType } from 'graphql';
import { OR_NULL } from './fields';

/** Gives each sibling of `MayWithhold` its resolver. Nest's field middleware would cost a promise for every figure. */
export function resolveSiblings(schema: GraphQLSchema): GraphQLSchema {
  const fields = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .flatMap((type) => Object.values(type.getFields()));
  for (const field of fields.filter(({ name }) => name.endsWith(OR_NULL))) {
    const name = field.name.slice(0, -OR_NULL.length);
    field.resolve = (parent: Record<string, unknown>) => orNull(() => parent[name]);
  }
  return schema;
}
