import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { Access, readAccess } from '@/lib/access';
import { UserError } from '@/lib/errors';
import { choicesIn } from '@/lib/render-request';
import type { FetchOptions } from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { settings } from '@/lib/settings';
import { note } from './output';

export interface AccessFlags {
  header?: string[];
  cookie?: string[];
  basicAuth?: string;
  storageState?: string;
  accessOrigin?: string;
}

/** A flag takes the place of its setting. These flags never become settings, which every child process would inherit. */
export function accessOf(flags: AccessFlags): Access | undefined {
  const set = settings();
  if ([flags.header, flags.cookie, flags.basicAuth, flags.storageState].flat().includes(''))
    throw new UserError('invalid', 'A header, cookie or password was given with no value. Is a variable unset?');
  const textOf = (given: (string | undefined)[]): string => given.map((value) => valueOf(value)).join('\n');
  const stateFile = flags.storageState ?? set.storageState;
  const access = readAccess({
    headers: textOf(flags.header ?? [set.header]),
    cookies: textOf(flags.cookie ?? [set.cookie]),
    basicAuth: textOf([flags.basicAuth ?? set.basicAuth]),
    storageState: stateFile && readSecret(stateFile),
  });
  return access && parse(Access, { ...access, origin: flags.accessOrigin ?? set.accessOrigin });
}

export function fetchOptionsOf(flags: AccessFlags & Pick<FetchOptions, 'ignoreRobots'>): FetchOptions {
  return { ...choicesIn(settings()), ignoreRobots: flags.ignoreRobots, access: accessOf(flags) };
}

/** Says where the access goes, if some of the URLs will be without it. */
export function sayWhereAccessGoes(access: Access | undefined, urls: string[]): void {
  const origins = new Set(urls.map((url) => new URL(url).origin));
  if (access && !access.origin && origins.size > 1)
    note(
      `The access goes only to ${[...origins][0]}, the origin of the first URL. Choose another with --access-origin.`,
    );
}

/** `@FILE` stands for what the file holds. */
export function valueOf(given: string = ''): string {
  return given.startsWith('@') ? readSecret(given.slice(1)) : given;
}

/** No message names the file, in case its name is a secret that only happens to start with @. */
function readSecret(file: string): string {
  let text: string;
  try {
    text = legacyHookDecode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError('invalid', `A file of headers, cookies or passwords cannot be read (${code}).`);
  }
  if (!text.trim()) throw new UserError('invalid', 'A file of headers, cookies or passwords is empty.');
  return text;
}
