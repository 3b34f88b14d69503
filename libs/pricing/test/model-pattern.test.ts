import { expect, test } from 'vitest';
import { modelMatcher } from '@tokentab/pricing';

const MODELS = ['claude-opus-5', 'claude-opus-5-5', 'claude-sonnet-4-6', 'Our-Gateway'];

test.each([
  ['claude-opus-5', ['claude-opus-5']],
  ['Claude-Opus-5.5[1m]', ['claude-opus-5-5']],
  ['us.anthropic.claude-sonnet-4-6-v1:0', ['claude-sonnet-4-6']],
  ['our-gateway', ['Our-Gateway']],
  ['CLAUDE-OPUS-*', ['claude-opus-5', 'claude-opus-5-5']],
  ['*', MODELS],
  ['opus', []],
  ['Opus 5.5', []],
  ['*opus*', []],
])('%s covers %j', (typed, covered) => {
  expect(MODELS.filter(modelMatcher(typed))).toEqual(covered);
});
