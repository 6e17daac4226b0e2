import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Grid } from '@/lib/analyse/types';
import { DEVICES } from '@/lib/render-request';
import { MAX_GRID_SIDE } from '@/lib/schemas/common';
import { settings, variableFor, type Settings } from '@/lib/settings';

/** Flags that stand for a setting of the same name, except where named otherwise. */
const SETTING_FLAGS: Record<string, keyof Settings> = {
  data: 'data',
  host: 'host',
  port: 'port',
  concurrency: 'concurrency',
  timeout: 'timeoutSecs',
  proxy: 'proxy',
  userAgent: 'userAgent',
  language: 'language',
  device: 'device',
  server: 'server',
  apiKey: 'apiKey',
};

/** Puts flags into the environment, where threads and child processes find them too. */
export function applySettings(flags: Record<string, unknown>): void {
  for (const [flag, setting] of Object.entries(SETTING_FLAGS)) {
    if (flags[flag] !== undefined) process.env[variableFor(setting)] = String(flags[flag]);
  }
  const { allowHosts, data } = settings();
  process.env[variableFor('allowHosts')] = [...allowHosts, ...((flags.allowHost ?? []) as string[])].join();
  process.env[variableFor('data')] = data;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function gridOption(): Option {
  return new Option('--grid <NxM>', 'the anglogram’s columns and rows (default: 32x32)').argParser((text): Grid => {
    const [columns, rows] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
    if ([columns, rows].every((side) => side >= 2 && side <= MAX_GRID_SIDE)) return { columns, rows };
    throw new InvalidArgumentError(`Write it like 32x32, with each side from 2 to ${MAX_GRID_SIDE}.`);
  });
}

export function repeated(value: string, values: string[] = []): string[] {
  return [...values, value];
}

/** Names from a list, with commas between them or in flags of their own. */
export function someOf(names: readonly string[]): (text: string, chosen?: string[]) => string[] {
  return (text, chosen = []) => {
    const given = text.split(',').map((name) => name.trim());
    if (given.every((name) => names.includes(name))) return [...chosen, ...given];
    throw new InvalidArgumentError(`It must be some of ${names.join(', ')}, with commas between them.`);
  };
}

/** For a command that asks for pages of its own. */
export function renders(command: Command): Command {
  return signsIn(
    runsBrowser(command)
      .optionsGroup('Rendering:')
      .addOption(choice('--device <device>', 'the screen to render for', DEVICES)),
  );
}

export function signsIn(command: Command): Command {
  return command
    .optionsGroup('Access to a site (@FILE reads a value from a file):')
    .option('--header <name: value>', 'may be repeated (or set PAGEKIN_HEADER)', repeated)
    .option('--cookie <name=value>', 'may be repeated (or set PAGEKIN_COOKIE)', repeated)
    .option('--basic-auth <user:password>', '(or set PAGEKIN_BASIC_AUTH)')
    .option('--storage-state <file>', 'as Playwright saves it (or set PAGEKIN_STORAGE_STATE)')
    .option('--access-origin <url>', 'the one origin that gets these (default: the first URL’s)')
    .optionsGroup('Options:');
}

export function runsBrowser(command: Command): Command {
  return command
    .optionsGroup('Rendering:')
    .option('--allow-host <host[:port]>', 'let pages reach this private host, port or range; may be repeated', repeated)
    .option('--concurrency <n>', 'pages to render at once', wholeNumber(1, 64))
    .option('--timeout <secs>', 'the most time for one page', wholeNumber(1, 600))
    .option('--proxy <url>', 'an upstream HTTP proxy')
    .option('--user-agent <text>', 'the browser’s user agent')
    .option('--language <tag>', 'the language to ask pages for, such as de-DE')
    .optionsGroup('Options:');
}

export function remotable(command: Command): Command {
  return command
    .optionsGroup('On a server:')
    .option('--server <url>', 'use this Pagekin server, and not the data on this machine')
    .option('--api-key <key>', 'a key for it (or set PAGEKIN_API_KEY)')
    .optionsGroup('Options:');
}

export function readsTables(command: Command): Command {
  return command
    .option('--sample <n>', 'keep this many rows, chosen at random', wholeNumber(1, 500_000))
    .addOption(choice('--date-order <order>', 'how to read 01/02/2024', ['dmy', 'mdy']))
    .option('--encoding <name>', 'the encoding of lists and of names in zips, such as windows-1252 (default: detected)')
    .option('--base-url <url>', 'the site that paths such as /about belong to')
    .option('--ignore-robots', 'render URLs that robots.txt forbids');
}

export function add(parent: Command, name: string, description: string, ...examples: string[]): Command {
  const help = `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
  return parent.command(name).description(description).addHelpText('after', help);
}

export function ofCorpus(command: Command): Command {
  return remotable(command.requiredOption('--corpus <name>', 'the corpus'));
}
