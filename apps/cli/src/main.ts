#!/usr/bin/env node
import { runCommand } from '.';

await runCommand(process.argv);
