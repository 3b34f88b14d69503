import type { OrgClient } from '@tokentab/testing';

/** Loads a roster of that many people, in 200 teams. `shift` moves each to another team. */
export async function loadSeats(org: OrgClient, count: number, start: string, shift = 0): Promise<void> {
  const plans = ['Team Standard', 'Team Premium', 'API'];
  const rows = Array.from(
    { length: count },
    (_, index) =>
      `dev-${index}@example.com,Team ${(index + shift) % 200},CC-${index % 40},${plans[index % 3]},${start}`,
  );
  await download(org, '/v1/roster', {
    method: 'POST',
    body: ['email,team,cost_center,plan,start', ...rows].join('\n'),
  });
}

/** Reads an answer without parsing it, which would hold up the benchmark's own senders. Returns its lines. */
export async function download(org: OrgClient, path: string, init?: RequestInit): Promise<number> {
  const response = await org.fetch(path, init);
  if (!response.ok) throw new Error(`${path} was refused: ${await response.text()}`);
  let lines = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    if (lines === 0 && Buffer.from(chunk.subarray(0, 200)).includes('"errors"'))
      throw new Error(Buffer.from(chunk).toString());
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  return lines;
}

export const posted = (selection: string): RequestInit & { body: string } => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ query: `{ org { ${selection} } }` }),
});
