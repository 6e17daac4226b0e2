import { createRequire } from 'node:module';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { UserError } from '@/lib/errors';

/** Used in place of Node's own, which on Node 20 reads Windows-1252 as Latin-1 and so loses `€` and `’`. */
export { TextDecoder };

/** What Excel and older sites write. With more to choose from, the detector takes a short text for a DOS code page. */
const LIKELY_ENCODINGS =
  'utf-8 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 koi8-r cp932 euc-jp gb18030 big5 cp949'.split(
    ' ',
  );
/** Names that the detector and other tools use, and the Encoding Standard does not. */
const OTHER_NAMES: Record<string, string> = {
  cp874: 'windows-874',
  cp932: 'shift_jis',
  cp936: 'gbk',
  cp949: 'euc-kr',
  cp950: 'big5',
  'latin-1': 'latin1',
  macroman: 'macintosh',
  'mac-roman': 'macintosh',
  'utf-8-sig': 'utf-8',
  utf16: 'utf-16le',
  utf16le: 'utf-16le',
};

/** The standard name of an encoding that a user asked for. */
export function parseEncoding(name: string): string {
  const encoding = standardName(name);
  if (encoding) return encoding;
  throw new UserError(
    'invalid',
    `“${name}” is not a known encoding. Give one such as utf-8, utf-16, windows-1252 or shift_jis.`,
  );
}

/** The encoding that the first bytes show: by a byte order mark, or by the zero bytes of UTF-16. */
export function markedEncoding(start: Buffer): string | null {
  const firstBytes = start.toString('latin1', 0, 8);
  if (/^([^\0]\0){4}/.test(firstBytes)) return 'utf-16le';
  return /^(\0[^\0]){4}/.test(firstBytes) ? 'utf-16be' : getBOMEncoding(start);
}

/** The cells or runs of text that are not ASCII. Among URLs and markup, the detector would overlook them. */
export function tellingParts(bytes: Buffer): Buffer {
  const parts = bytes.toString('latin1').split(/(?<=[\r\n\t,;<>])/);
  return Buffer.from(parts.filter((part) => /[\x80-\xff]/.test(part)).join(''), 'latin1');
}

/** For anything but UTF-8 the answer is a guess, which a preview shows and a user can overrule. */
export function detectEncoding(sample: Buffer): string {
  if (isMostlyUtf8(sample)) return 'utf-8';
  // It takes long to load, and few files need it.
  const { detect } = createRequire(import.meta.url)('jschardet') as typeof import('jschardet');
  // Without a line end, the detector takes a final `é` for UTF-8 that was cut short.
  const { encoding } = detect(Buffer.concat([sample, Buffer.from('\n')]), { detectEncodings: LIKELY_ENCODINGS });
  return standardName(encoding ?? '') ?? 'utf-8';
}

/** The detector rules UTF-8 out for one stray or cut-off byte, which would garble every other accent in the file. */
function isMostlyUtf8(sample: Buffer): boolean {
  const characters = sample.toString().match(/\P{ASCII}/gu) ?? [];
  return characters.filter((character) => character === '\ufffd').length * 3 <= characters.length;
}

function standardName(name: string): string | null {
  const label = name.trim().toLowerCase();
  const encoding = normalizeEncoding(Object.hasOwn(OTHER_NAMES, label) ? OTHER_NAMES[label] : label);
  // The standard files some unsafe encodings under this name, and decodes none of them.
  return encoding === 'replacement' ? null : encoding;
}
