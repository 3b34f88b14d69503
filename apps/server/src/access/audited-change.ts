import type { AuditedChange } from '@tokentab/orgs';
import {
  getNamedType,
  type GraphQLInputType,
  type GraphQLResolveInfo,
  isInputObjectType,
  isScalarType,
} from 'graphql';

/** Free text may be a person's name or a secret, so only that of these fields is logged. */
const HARMLESS_TEXT = new Set([
  'timeZone',
  'model',
  'source',
  'month',
  'fromMonth',
  'lastMonth',
  'attribute',
  'vendor',
]);
const MAX_LIST_ITEMS = 50;

/** A mutation as the audit log keeps it. */
export function changeOf({ fieldName, parentType }: GraphQLResolveInfo, args: object): AuditedChange {
  return { action: fieldName, details: loggable(args, parentType.getFields()[fieldName]?.args ?? []) };
}

function loggable(values: object, fields: readonly { name: string; type: GraphQLInputType }[]): object {
  return Object.fromEntries(
    fields.map(({ name, type }) => [name, loggableValue(name, values[name as keyof object], type)]),
  );
}

function loggableValue(name: string, value: unknown, type: GraphQLInputType): unknown {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) {
    return value.length > MAX_LIST_ITEMS
      ? `(${value.length} items)`
      : value.map((item) => loggableValue(name, item, type));
  }
  const named = getNamedType(type);
  if (isInputObjectType(named)) return loggable(value, Object.values(named.getFields()));
  if (named.name === 'String') return HARMLESS_TEXT.has(name) ? value : '(not logged)';
  return isScalarType(named) ? named.serialize(value) : value;
}
