// Access to a site: headers, cookies, basic auth and a browser's storage state, all for one site.
import { z } from 'zod';
import { UserError } from '@/lib/errors';

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const COOKIE_NAME = /^[!-:<>-~]+$/;
/** The browser sets these itself, and refuses a request that changes them. */
const BROWSER_HEADER = /^(host|connection|content-length|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*)$/i;

// No message here may quote a value.
const StateCookie = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string().default('/'),
  /** Seconds since 1970, or -1 for a session's cookie. */
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
});
const Entry = z.object({ name: z.string(), value: z.string() });

const KeyPath = z.object({
  name: z.string(),
  keyPath: z.string().optional(),
  keyPathArray: z.array(z.string()).optional(),
});
const Database = z.object({
  name: z.string(),
  version: z.int().min(1),
  stores: z.array(
    KeyPath.extend({
      autoIncrement: z.boolean().optional(),
      indexes: z.array(KeyPath.extend({ multiEntry: z.boolean().optional(), unique: z.boolean().optional() })),
      /** Playwright encodes what JSON cannot hold. */
      records: z.array(z.partialRecord(z.enum(['key', 'value', 'keyEncoded', 'valueEncoded']), z.unknown())),
    }),
  ),
});
export type Database = z.infer<typeof Database>;

/** Playwright's format, which holds more than is used here, and so is not strict. */
const StorageState = z.object({
  cookies: z.array(StateCookie).max(5000),
  origins: z
    .array(
      z.object({
        origin: z.string(),
        localStorage: z.array(Entry).default([]),
        indexedDB: z.array(Database).optional(),
      }),
    )
    .default([]),
});

const pairs = (name: RegExp, value: z.ZodString): z.ZodType<Record<string, string>> =>
  z
    .record(z.string(), value)
    .refine((given) => Object.keys(given).length <= 200, 'must have at most 200 entries')
    .refine(
      (given) => Object.keys(given).every((key) => name.test(key)),
      'must have names without spaces or signs such as ; and =',
    );

export const Access = z
  .strictObject({
    origin: z
      .url({ protocol: /^https?$/, error: 'must be an address such as https://staging.example.com' })
      .optional()
      .describe(
        'The origin that gets this, with or without `www.`, and over https too. The default is that of the first URL.',
      ),
    headers: pairs(
      TOKEN,
      z
        .string()
        .max(16_000)
        .regex(/^[ -~]*$/, 'must be one line of ASCII text'),
    )
      .refine(
        (given) => !Object.keys(given).some((name) => BROWSER_HEADER.test(name)),
        'must not hold Host, Content-Length or another header that the browser sets itself',
      )
      .optional(),
    cookies: pairs(
      COOKIE_NAME,
      z
        .string()
        .max(4000)
        .regex(/^[ -:<-~]*$/, 'must be one line of ASCII text without a semicolon'),
    ).optional(),
    basicAuth: z.string().max(2000).includes(':', 'must be written as USER:PASSWORD').optional(),
    storageState: StorageState.optional().describe('As Playwright saves it. Only the origin’s part of it is used.'),
  })
  .refine((access) => kindsOf(access).length > 0, 'must hold headers, cookies, basicAuth or storageState')
  .meta({ id: 'Access' });
export type Access = z.infer<typeof Access>;

export const ACCESS_KINDS = ['headers', 'cookies', 'basicAuth', 'storageState'] as const;
export type AccessKind = (typeof ACCESS_KINDS)[number];

export function kindsOf(access: Partial<Record<AccessKind, object | string>>): AccessKind[] {
  return ACCESS_KINDS.filter((kind) => Object.keys(access[kind] ?? {}).length > 0);
}

/** Access as people type or paste it. */
export interface AccessText {
  /** One `Name: value` a line. */
  headers?: string;
  /** `name=value`, on lines of their own or with semicolons between. */
  cookies?: string;
  basicAuth?: string;
  /** The JSON itself. */
  storageState?: string;
}

/** Undefined where nothing is given. The result has yet to be checked against `Access`. */
export function readAccess({ headers = '', cookies = '', basicAuth, storageState }: AccessText): Access | undefined {
  const access = {
    headers: splitPairs(headers.split(/[\r\n]+/), ':', TOKEN, 'Write each header as NAME: VALUE.'),
    cookies: parseCookies(cookies),
    basicAuth: basicAuth?.replace(/(?<![\r\n])[\r\n]+$/, '') || undefined,
    storageState: storageState?.trim() ? parseStorageState(storageState) : undefined,
  };
  return kindsOf(access).length > 0 ? access : undefined;
}

export function parseCookies(text: string): Record<string, string> {
  return splitPairs(
    text.replace(/^\s*cookie:/i, '').split(/[;\r\n]+/),
    '=',
    COOKIE_NAME,
    'Write each cookie as NAME=VALUE.',
  );
}

function splitPairs(parts: string[], separator: string, name: RegExp, advice: string): Record<string, string> {
  const entries = parts
    .filter((part) => part.trim())
    .map((part) => {
      const at = part.indexOf(separator);
      if (at < 0 || !name.test(part.slice(0, at).trim())) throw new UserError('invalid', advice);
      return [part.slice(0, at).trim(), part.slice(at + 1).trim()];
    });
  return Object.fromEntries(entries) as Record<string, string>;
}

function parseStorageState(text: string): z.infer<typeof StorageState> {
  try {
    return StorageState.parse(JSON.parse(text));
  } catch {
    // The cause is dropped, since JSON's errors quote the text.
    throw new UserError(
      'invalid',
      'The storage state is not the JSON that Playwright saves, with “cookies” and “origins”.',
    );
  }
}
