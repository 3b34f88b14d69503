import { Command } from 'commander';
import { connected } from '../api';
import { readDay } from '../report/options';
import { verify } from './verify';

export const VERIFY_COMMANDS: Command[] = [
  connected(new Command('verify'), 'an admin key')
    .description(
      'check the rollups against the stored requests, and a sample of those against the prices and the roster',
    )
    .option('--from <day>', 'the first day to check, as YYYY-MM-DD (default: the first of all)', readDay)
    .option('--rebuild', 'sum the days that differ anew, and restate those with wrong requests')
    .option('--json', 'print the result as JSON')
    .action(verify),
];
