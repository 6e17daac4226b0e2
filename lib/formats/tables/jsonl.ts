import { isUrl } from './cells';
import { crawlCheckFor } from './crawl-checks';
import { provenOrder } from './dates';
import { reject, shorten, toRow, type Fields, type RowStyle } from './fields';
import { columnRoleOf } from './headings';
import { NoPages } from './refusals';
import { HEAD_ROWS, take } from './streams';
import { linesOf, type Line, type Text } from './text';
import type { ColumnRole, TableOptions, TableReader, TableRow } from './types';

/** A key of one line's object, with the role that it names. */
interface Member {
  role: ColumnRole;
  key: string;
  value: unknown;
}

const BLANK_OR_COMMENT = /^\s*(#|\/\/|$)/;

export async function isJsonLines(text: Text): Promise<boolean> {
  const first = (await take(linesOf(text), HEAD_ROWS)).find((line) => !BLANK_OR_COMMENT.test(line.text));
  return /^\s*\{/.test(first?.text ?? '');
}

export async function openJsonLines(text: Text, options: TableOptions): Promise<TableReader> {
  const head = (await take(linesOf(text), HEAD_ROWS)).flatMap((line) => membersOf(parseObject(line.text) ?? []));
  if (!head.some(({ role }) => ['url', 'file', 'savedAs'].includes(role))) {
    throw new NoPages('Each line of JSON must be one whole object, with a “url” or a “file”.');
  }
  const dates = head.filter(({ role }) => role === 'date').map(({ value }) => String(value));
  const style = { order: options.dateOrder ?? provenOrder(dates), baseUrl: options.baseUrl };
  return {
    format: 'jsonl',
    columns: Object.fromEntries(head.toReversed().map(({ role, key }) => [role, key])),
    mostRows: text.mostLines,
    async *read() {
      for await (const line of linesOf(text)) if (!BLANK_OR_COMMENT.test(line.text)) yield readLine(line, style);
    },
  };
}

function readLine({ row, text }: Line, style: RowStyle): TableRow {
  const pairs = parseObject(text);
  if (!pairs) return reject(row, text, 'The line is not a JSON object.');
  const members = membersOf(pairs);
  const fields: Fields = {};
  for (const { role, key, value } of members) {
    if (typeof value === 'object') return reject(row, text, `“${key}” holds a list or an object. Give one value.`);
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      return reject(row, text, `“${key}” is too large a number to read exactly. Put it in quotes.`);
    }
    if (role in fields && fields[role] !== String(value)) {
      const rival = members.find((member) => member.role === role)?.key;
      return reject(row, text, `Both “${rival}” and “${key}” could hold the ${role}. Rename or remove one.`);
    }
    fields[role] = String(value);
  }
  const notAPage =
    !fields.file &&
    pairs.map(([key, value]) => typeof value !== 'object' && crawlCheckFor(key)?.(String(value))).find(Boolean);
  return notAPage ? reject(row, fields.url ?? text, notAPage) : toRow(row, fields, style);
}

function membersOf(pairs: [string, unknown][]): Member[] {
  const members = pairs.flatMap(([key, value]) => {
    const role = columnRoleOf(key);
    return role && value !== null && value !== '' ? [{ role, key: shorten(key), value }] : [];
  });
  // Beside a URL, an "address" that is not a URL is a street address.
  const urls = members.filter(({ role }) => role === 'url');
  const real = urls.length > 1 ? urls.filter(({ value }) => typeof value === 'string' && isUrl(value)) : urls;
  return real.length > 0 ? members.filter((member) => member.role !== 'url' || real.includes(member)) : members;
}

function parseObject(line: string): [string, unknown][] | null {
  try {
    const value: unknown = JSON.parse(line.trim());
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.entries(value) : null;
  } catch {
    return null;
  }
}
