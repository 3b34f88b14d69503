import { PROCESS_ROLES, type Settings, StartupError, summarise } from '@tokentab/platform';
import type { RunningServer } from '../server';
import { DEMO_DAYS } from './cast';
import { fillDemo } from './fill';

export { fillDemo };

export function checkDemoCanRun(settings: Settings): void {
  if (PROCESS_ROLES.every((role) => settings.ROLES.includes(role))) return;
  throw new StartupError('--demo needs every role in one process. Leave ROLES unset.');
}

/** The service goes on whatever becomes of the demo. */
export async function showDemo(server: RunningServer): Promise<void> {
  console.log(`\nFilling a separate organisation with ${DEMO_DAYS} days of made-up telemetry…`);
  try {
    const link = await fillDemo(server);
    console.log(
      `The demo is ready. This link works once; start with --demo again for another.\n\n   ${link}\n`,
    );
  } catch (error) {
    console.error(
      `The demo was not finished. Start with --demo again for the rest of its telemetry: ${summarise(error)}`,
    );
  }
}
