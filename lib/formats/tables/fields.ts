import { cleanName, MAX_NAME_LENGTH } from '../names';
import { readPageUrl, withoutCredentials } from '../urls';
import { readDate, type DateStyle } from './dates';
import type { ColumnRole, RejectedRow, TableRow } from './types';

export type Fields = Partial<Record<ColumnRole, string>>;

const MAX_LENGTHS = [
  ['category', MAX_NAME_LENGTH],
  ['site', 255],
  ['id', 255],
  ['file', 1024],
] as const;
const SHOWN_LENGTH = 120;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NULL!|NUM!|SPILL!)$/;

/** Checks one row's values, whatever format they came from. */
export function toRow(row: number, fields: Fields, style: DateStyle = {}): TableRow {
  for (const [role, text = ''] of Object.entries(fields)) {
    if (SPREADSHEET_ERROR.test(text)) return reject(row, text, `The ${role} is a formula that has no value.`);
    if (/[\0\ufffd]/.test(text))
      return reject(row, text, `The ${role} has damaged characters. Save the file as UTF-8.`);
  }
  const value = (role: ColumnRole): string => fields[role]?.trim() ?? '';
  const names = {
    file: value('file') || null,
    category: cleanName(value('category')) || null,
    site: cleanName(value('site')) || null,
    id: value('id') || null,
  };

  const address = value('url');
  if (!address && !names.file) return reject(row, Object.values(fields).join(' '), 'The row has no URL or file.');
  const reading = address ? readPageUrl(address) : { url: null };
  if ('problem' in reading) return reject(row, address, reading.problem);

  for (const [role, limit] of MAX_LENGTHS) {
    const text = names[role] ?? '';
    if (text.length > limit) return reject(row, text, `The ${role} is longer than ${limit} characters.`);
  }
  const date = value('date') ? readDate(value('date'), style) : null;
  if (typeof date === 'string') return reject(row, value('date'), date);
  return { row, url: reading.url, ...names, date };
}

export function reject(row: number, text: string, reason: string): RejectedRow {
  return { row, text: shorten(text), reason };
}

/** A stranger's text, fit to be stored and quoted in a message. */
export function shorten(text: string): string {
  const shown = text
    .trim()
    .slice(0, 4096)
    .replace(/https?:\/\/\S+/gi, withoutCredentials);
  return cleanName(shown.length > SHOWN_LENGTH ? `${shown.slice(0, SHOWN_LENGTH - 1)}…` : shown);
}

export function isUrl(text: string): boolean {
  return 'url' in readPageUrl(text);
}
