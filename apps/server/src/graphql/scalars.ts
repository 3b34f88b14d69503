import { isDay } from '@tokentab/platform';
import { formatUsd, parseUsd } from '@tokentab/pricing';
import { GraphQLError, GraphQLScalarType, type ValueNode } from 'graphql';

const MAX_INPUT_NANOS = 10n ** 18n;

function scalar<Inner>(
  name: string,
  description: string,
  serialize: (value: Inner) => string,
  parse: (text: string) => Inner | undefined,
  limits = '',
): GraphQLScalarType<Inner, string> {
  const parseValue = (value: unknown): Inner => {
    const parsed = typeof value === 'string' || typeof value === 'number' ? parse(String(value)) : undefined;
    if (parsed !== undefined) return parsed;
    throw new GraphQLError(`Not a valid ${name}: ${description}${limits}`, {
      extensions: { code: 'BAD_USER_INPUT' },
    });
  };
  return new GraphQLScalarType({
    name,
    description,
    serialize: (value) => serialize(value as Inner),
    parseValue,
    parseLiteral: (node: ValueNode) => parseValue('value' in node ? node.value : undefined),
  });
}

/** Nano-dollars inside. */
export const Usd = scalar<bigint>(
  'Usd',
  'US dollars as a decimal string, such as "12.3456".',
  formatUsd,
  (text) => {
    const nanos = parseUsd(text);
    return nanos !== undefined && nanos <= MAX_INPUT_NANOS && nanos >= -MAX_INPUT_NANOS ? nanos : undefined;
  },
  ' It can be a billion at most.',
);

export const Count = scalar<bigint | number>('BigInt', 'A whole number as a string.', String, (text) =>
  /^-?\d{1,18}$/.test(text) ? BigInt(text) : undefined,
);

export const LocalDay = scalar<string>(
  'Date',
  "YYYY-MM-DD in the organisation's time zone.",
  String,
  (text) => (isDay(text) ? text : undefined),
);

export const Moment = scalar<Date>(
  'Instant',
  'A moment in ISO 8601, such as "2026-03-01T09:30:00.000Z".',
  (moment) => moment.toISOString(),
  (text) =>
    /^\d{4}-.+(Z|[+-]\d\d:\d\d)$/.test(text) && !Number.isNaN(Date.parse(text)) ? new Date(text) : undefined,
);
