import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { TestService } from '@tokentab/testing/service';
import { getNamedType, isObjectType } from 'graphql';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { call, fieldsOf, SETTINGS, WITHIN } from './access/asking';
import { CALLERS, FIELDS, ROUTES } from './access/rules';
import { callsOf } from './access/selections';
import { FOREIGN_ID, makeWorld, OUTSIDER_ID, TRACES } from './access/world';

const service = new TestService(SETTINGS);
const routes = new Set();
let world;

beforeAll(async () => {
  const note = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) =>
      [method].flat().forEach((one) => one !== 'HEAD' && routes.add(`${one} ${url}`)),
    );
  subscribe('fastify.initialization', note);
  await service.start().finally(() => unsubscribe('fastify.initialization', note));
  world = await makeWorld(service);
});
afterAll(() => service.stop());

const bare = (field, call = callsOf(field)[0]) =>
  `${call} ${isObjectType(getNamedType(field.type)) ? '{ __typename }' : ''}`;

test('every field and every route has a rule', () => {
  for (const [type, rules] of Object.entries(FIELDS))
    expect(
      fieldsOf(type)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(Object.keys(rules).sort());
  expect([...routes].sort()).toEqual(Object.keys(ROUTES).sort());
});

test('each is refused to exactly those whom its rule leaves out', async () => {
  const found = {};
  const ruled = {};
  const note = async (name, rule, isRefused) => {
    const admit = async (letter) => ((await isRefused(world.callers[letter], letter)) ? '' : letter);
    found[name] = (await Promise.all([...CALLERS].map(admit))).join('');
    ruled[name] = [...CALLERS].filter((letter) => rule?.includes(letter)).join('');
  };
  for (const [type, rules] of Object.entries(FIELDS)) {
    for (const field of fieldsOf(type)) {
      await note(`${type}.${field.name}`, rules[field.name], async (caller, letter) => {
        // An admin's changes come last, once nothing needs the world as it is.
        if (type === 'Mutation' && letter === 'A' && rules[field.name] === 'A') return false;
        return ['FORBIDDEN', 'UNAUTHENTICATED'].includes(await caller.refusal(WITHIN[type](bare(field))));
      });
    }
  }
  for (const [route, rule] of Object.entries(ROUTES))
    await note(route, rule, async (caller) => [401, 403].includes((await call(caller, route)).status));
  expect(found).toEqual(ruled);
});

test("an admin's changes, given another organisation's ids, show and alter nothing of it", async () => {
  const ofForeign = `spend(filter: { from: "2026-01-01", to: "2026-12-31" }) { total { cost } }
    keys { name hint revokedAt } members { label name mergedIntoId } signIns { id } contractTerms { id }
    destinations { name } alerts { id } alertRules { id paused } budgets { name limit paused } roster { periods { team plan } }`;
  const before = await world.foreign.org(ofForeign);
  expect(Object.values(before).filter((list) => list.length === 0)).toEqual([]);
  const succeeded = [];
  for (const field of fieldsOf('Mutation').filter(({ name }) => FIELDS.Mutation[name] === 'A')) {
    for (const call of callsOf(field).filter((one) => !one.includes(OUTSIDER_ID))) {
      const answer = await world.org.ask(WITHIN.Mutation(bare(field, call)));
      expect(answer.errors?.[0].extensions.code, call).toBeOneOf([
        undefined,
        'NOT_FOUND',
        'BAD_USER_INPUT',
        'CONFLICT',
      ]);
      expect(JSON.stringify(answer), call).not.toMatch(TRACES.foreign);
      if (!answer.errors && new RegExp(`[iI]ds?: \\[?${FOREIGN_ID}\\b`).test(call))
        succeeded.push(answer.data);
    }
  }
  expect(succeeded).toEqual([
    { admitHeldRequests: 0 },
    { dropHeldRequests: 0 },
    { retryFailedBatches: 0 },
    { voidRequests: { __typename: 'Voiding' } },
  ]);
  expect(await world.foreign.org(ofForeign)).toEqual(before);
});
