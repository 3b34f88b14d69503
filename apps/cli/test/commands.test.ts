import { Program, TOKENTAB } from '@tokentab/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../../package.json';
import { CLAUDE, CODEX, GEMINI, Laptop } from './laptop';
import { jsonIn } from '../src/api';

test('--version prints the version of the package', async () => {
  const program = new Program([TOKENTAB, '--version']);
  expect([await program.exited, program.stdout]).toEqual([0, `${manifest.version}\n`]);
});

// The other tests run the commands from our own bundle, which leaves the packages out.
test('the built command reads the settings of every agent, and ends with its exit code', async () => {
  const program = new Laptop({
    [CLAUDE]: '{\n"env": }',
    [CODEX]: 'a = 1\nb = c',
    [GEMINI]: '{\n\n"telemetry": }',
  }).start(['doctor']);
  expect(await program.exited).toBe(1);
  expect(program.stdout.match(/not valid \w+ at line \d/g)).toEqual([
    'not valid JSON at line 2',
    'not valid TOML at line 2',
    'not valid JSON at line 3',
  ]);
});

test("an answer's warnings go to standard error, once each and as plain text", async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  const fromGraphql = { data: {}, extensions: { warnings: [{ message: 'No model is "\u001b[2Jopus".' }] } };
  const fromRoute = { rows: 1, warnings: [{ message: 'It replaced a total.' }] };
  for (const answer of [fromGraphql, fromGraphql, fromRoute, { rows: 2 }])
    expect(await jsonIn(Response.json(answer))).toEqual(answer);
  expect(printed.mock.calls.flat()).toEqual([
    'tokentab: warning: No model is "\uFFFD[2Jopus".',
    'tokentab: warning: It replaced a total.',
  ]);
});
