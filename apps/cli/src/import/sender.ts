import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { CLAUDE_CODE_SETTINGS as CLIENT, nameHelper, type Sender } from '@tokentab/telemetry';
import { z } from 'zod';
import { layersAround, type ManagedDir, readSettingsFile, userFileOf } from '../roll-out/machine';
import { nameFrom } from '../roll-out/name';

const clientState = z.object({
  userID: z.string().optional(),
  oauthAccount: z.object({ emailAddress: z.string().optional() }).nullish(),
});

/** A transcript names nobody, so this is who the machine's telemetry would say. */
export async function senderHere(options: ManagedDir): Promise<Sender> {
  const file = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  // Neither need be there: the transcripts may be a copy.
  const state = await readFile(file, 'utf8')
    .then((text) => clientState.parse(JSON.parse(text)))
    .catch(() => undefined);
  const { naming } = CLIENT.inspect(
    layersAround(CLIENT, readSettingsFile(CLIENT, userFileOf(CLIENT)), options),
    process.env,
  );
  const email = state?.oauthAccount?.emailAddress;
  return {
    email,
    enduserId: email
      ? undefined
      : (naming?.fixed?.name ?? (await nameFrom(naming?.helper ?? nameHelper()).catch(() => undefined))),
    installationId: state?.userID,
  };
}
