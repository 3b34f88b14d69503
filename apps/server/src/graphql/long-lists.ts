import { giveWay } from '@tokentab/platform';
import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLSchema,
  isListType,
  isObjectType,
} from 'graphql';

const LONG = 10_000;
const SLICE = 50;

/** GraphQL goes through a list in one go, unless its items are promises. Those of a long one come a few at a time. */
export function sliceLongLists(schema: GraphQLSchema): GraphQLSchema {
  const fields = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => Object.values(type.getFields()))
    .filter(({ type }) => isListType(getNullableType(type)) && isObjectType(getNamedType(type)));
  for (const field of fields) {
    const resolve = field.resolve ?? defaultFieldResolver;
    field.resolve = (...args) => {
      const list: unknown = resolve(...args);
      return list instanceof Promise ? list.then(inSlices) : inSlices(list);
    };
  }
  return schema;
}

function inSlices(list: unknown): unknown {
  if (!Array.isArray(list) || list.length < LONG) return list;
  let turn = Promise.resolve();
  return list.map((item: unknown, index) => {
    if (index % SLICE === 0) turn = turn.then(giveWay);
    return turn.then(() => item);
  });
}
