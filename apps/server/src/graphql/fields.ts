import { Args, Field, ID, Int, registerEnumType, ResolveField, type ReturnTypeFunc } from '@nestjs/graphql';
import { idFrom, optionalIdFrom } from '../ids';
import { checkedCount } from './arguments';
import { type Multiplier, readCost } from './limits';

// Nest's decorators, with the description made compulsory.

export const Has = (type: ReturnTypeFunc, description: string, defaultValue?: unknown): PropertyDecorator =>
  Field(type, { description, defaultValue });

export const MayHave = (type: ReturnTypeFunc, description: string): PropertyDecorator =>
  Field(type, { description, nullable: true });

export const OR_NULL = 'OrNull';

/** A figure that aggregate-only mode may withhold, which is then an error. It gets a sibling that is null instead. */
export const MayWithhold =
  (type: ReturnTypeFunc, description: string, { nullable = false } = {}): PropertyDecorator =>
  (target, name) => {
    Field(type, { description, nullable })(target, name);
    const sibling = `As \`${String(name)}\`, but null where aggregate-only mode makes that GROUP_TOO_SMALL.`;
    MayHave(type, sibling)(target, `${String(name)}${OR_NULL}`);
  };

export const Arg = (
  name: string,
  type: ReturnTypeFunc,
  description: string,
  defaultValue?: unknown,
): ParameterDecorator => Args(name, { type, description, defaultValue });

export const OptionalArg = (name: string, type: ReturnTypeFunc, description: string): ParameterDecorator =>
  Args(name, { type, description, nullable: true });

export const IdArg = (name: string, description: string): ParameterDecorator =>
  Args(name, { type: () => ID, description }, { transform: idFrom });

/** Pages a list whose rows come by id. */
export const AfterIdArg = (): ParameterDecorator =>
  Args(
    'after',
    { type: () => ID, description: 'The last id of the page before.', nullable: true },
    { transform: optionalIdFrom },
  );

/** A length for a list, with its default and its limit. */
export const CountArg = (name: string, defaultValue: number, max: number): ParameterDecorator =>
  Args(
    name,
    { type: () => Int, description: `How many to return, up to ${max}.`, defaultValue },
    { transform: (count: number) => checkedCount(name, count, max) },
  );

/** A field that reads from the database. `rows` says how often its selection repeats, for the cost limit. */
export const Reads = (
  type: ReturnTypeFunc,
  description: string,
  { rows = 1, nullable = false }: { rows?: Multiplier; nullable?: boolean } = {},
): MethodDecorator => ResolveField(type, { description, nullable, complexity: readCost(rows) });

/** An enum whose values are their own names, from the description of each. */
export function describedEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<Value, Value> {
  const names = Object.keys(values) as Value[];
  const members = Object.fromEntries(names.map((value) => [value, value])) as Record<Value, Value>;
  const valuesMap = Object.fromEntries(names.map((value) => [value, { description: values[value] }]));
  registerEnumType(members, { name, description, valuesMap: valuesMap as never });
  return members;
}
