import { cleanName, MAX_NAME_LENGTH } from '../names';
import { maskPasswords, readPageUrl } from '../urls';
import { isPath } from './cells';
import { readDate, type DateStyle } from './dates';
import type { ColumnRole, RejectedRow, TableRow } from './types';

export type Fields = Partial<Record<ColumnRole, string>>;

/** What it takes to read a row's values. */
export interface RowStyle extends DateStyle {
  /** The site that paths belong to. */
  baseUrl?: string;
}

export const NO_ADDRESS = 'The row has no URL or file.';
const NOT_IN_CORPUS = 'The row names a saved page that the corpus does not have. Give its file.';
export const GIVE_THE_SITE = 'with --base-url, or in the field “Site of the paths”';
export const PATH_WITHOUT_SITE = `This is a path, not a whole URL. Give its site ${GIVE_THE_SITE}.`;

const MAX_LENGTHS = [
  ['category', MAX_NAME_LENGTH],
  ['site', 255],
  ['id', 255],
  ['file', 1024],
] as const;
const SHOWN_LENGTH = 120;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NULL!|NUM!|SPILL!)$/;

/** Checks one row's values, whatever format they came from. */
export function toRow(row: number, fields: Fields, style: RowStyle = {}): TableRow {
  const result = checkFields(row, fields, style);
  const file = fields.file?.trim();
  return 'reason' in result && file ? { ...result, file } : result;
}

function checkFields(row: number, fields: Fields, style: RowStyle): TableRow {
  for (const [role, text = ''] of Object.entries(fields)) {
    const name = role === 'url' ? 'URL' : role;
    if (SPREADSHEET_ERROR.test(text)) return reject(row, text, `The ${name} is a formula that has no value.`);
    if (/[\0\ufffd]/.test(text))
      return reject(row, text, `The ${name} has damaged characters. Set the file’s encoding, or save it as UTF-8.`);
  }
  const value = (role: ColumnRole): string => fields[role]?.trim() ?? '';
  const names = {
    file: value('file') || null,
    category: cleanName(value('category')) || null,
    site: cleanName(value('site')) || null,
    id: value('id') || null,
    ...(value('labelledBy').toLowerCase() === 'model' && { byModel: true as const }),
  };

  const address = value('url');
  const savedAs = address || names.file ? '' : value('savedAs');
  if (!address && !names.file && !savedAs) return reject(row, Object.values(fields).join(' '), NO_ADDRESS);
  const reading = address ? readAddress(address, style.baseUrl) : { url: null };
  if ('problem' in reading) return reject(row, address, reading.problem);

  for (const [role, limit] of MAX_LENGTHS) {
    const text = names[role] ?? '';
    if (text.length > limit) return reject(row, text, `The ${role} is longer than ${limit} characters.`);
  }
  if (savedAs) return { ...reject(row, savedAs, NOT_IN_CORPUS), savedAs: { name: savedAs, ...names } };
  const date = value('date') ? readDate(value('date'), style) : null;
  if (typeof date === 'string') return reject(row, value('date'), date);
  return { row, url: reading.url, ...names, date };
}

/** A path is joined to its site as text, so that the URL stays as it was written. */
function readAddress(address: string, baseUrl: string | undefined): ReturnType<typeof readPageUrl> {
  if (!isPath(address)) return readPageUrl(address);
  if (!baseUrl) return { problem: PATH_WITHOUT_SITE };
  return readPageUrl(baseUrl.replace(/^((?:https?:\/\/)?[^/?#]*).*/i, '$1') + address);
}

export function reject(row: number, text: string, reason: string): RejectedRow {
  return { row, text: shorten(text), reason };
}

/** Makes text from a file short and safe enough to store, and to quote in a message. */
export function shorten(text: string): string {
  const shown = maskPasswords(text.trim().slice(0, 4096));
  return cleanName(shown.length > SHOWN_LENGTH ? `${shown.slice(0, SHOWN_LENGTH - 1)}…` : shown);
}
