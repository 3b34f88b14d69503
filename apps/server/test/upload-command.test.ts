import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { logs, request, spending, temporaryFolder, toProtobuf } from '@tokentab/testing';
import { tokentab } from '@tokentab/testing/command';
import { jsonLines } from '@tokentab/testing/export-files';
import { useService } from '@tokentab/testing/service';
import { afterAll, expect, test } from 'vitest';

const service = useService();
const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

mkdirSync(join(folder, 'exports/june'), { recursive: true });
for (const [name, bytes] of Object.entries({
  'exports/a.jsonl': jsonLines([logs([spending(1), spending(2)])]),
  'exports/june/b.pb.gz': gzipSync(toProtobuf(logs([spending(4)]))),
  'exports/notes.csv': 'day,cost\n2026-12-01,1.50\n',
  'bad.jsonl': jsonLines([logs([spending(8)]), logs([request({ input_tokens: -5 })])]),
}))
  writeFileSync(join(folder, name), bytes);

function run(key, ...args) {
  return tokentab(['upload', ...args], { TOKENTAB_URL: service.url, TOKENTAB_KEY: key }, folder);
}

test('it sends a folder, waits until it is in the reports, and is safe to run again', async () => {
  const org = await service.org();
  const first = await run(org.ingest.key, 'exports');
  expect(await org.org('pendingBatches')).toEqual({ pendingBatches: 0 });
  expect(first.code).toBe(0);
  expect(first.stdout).toContain('exports/june/b.pb.gz: 1 taken, 0 ignored, 0 rejected (protobuf, gzip)');
  expect(first.stdout).toContain('exports/notes.csv: skipped. The file is a CSV');
  expect(first.stdout).toContain('3 new, 0 counted before');

  expect((await run(org.ingest.key, 'exports')).stdout).toContain('0 new, 3 counted before');
  expect(await org.total('cost')).toEqual({ cost: '7.00' });
});

test('a refused file or a rejected record fails the run, and the rest is still sent', async () => {
  const org = await service.org();
  const { code, stdout } = await run(org.key, '--json', 'exports/notes.csv', 'bad.jsonl');
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    { file: 'exports/notes.csv', status: 'refused' },
    { status: 'uploaded', upload: { new: 1, problems: [{ line: 2, cause: 'input_tokens is negative.' }] } },
  ]);
});

test('a broken link in a folder is reported, and the rest is still sent', async () => {
  mkdirSync(join(folder, 'linked'));
  symlinkSync('gone', join(folder, 'linked/a.jsonl'));
  symlinkSync('../exports/a.jsonl', join(folder, 'linked/b.jsonl'));
  const { code, stdout } = await run((await service.org()).key, 'linked');
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/a\.jsonl: .*can't be opened[^]*b\.jsonl: 2 taken/),
  ]);
});

test('a wrong path or key stops it, with the cause', async () => {
  expect(await run('tt_ingest_wrong', 'exports', 'missing')).toMatchObject({
    code: 1,
    stderr: 'tokentab: There is no file or folder "missing".\n',
  });
  expect(await run('tt_ingest_wrong', 'exports')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/key/),
  });
});
