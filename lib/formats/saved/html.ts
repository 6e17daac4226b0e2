import { isAscii, isUtf8 } from 'node:buffer';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import sniffHtmlEncoding from 'html-encoding-sniffer';
import { detectEncoding, markedEncoding, tellingParts, TextDecoder } from '../encoding';
import { startOf, wideEncoding } from './sniff';

export interface Origin {
  url: string | null;
  date: Date | null;
}

/** What browsers add to a page's name, in their several languages, to name the folder of its resources. */
const FOLDER_ENDING =
  '(?:[_.-](?:files?|Dateien|fichiers|archivos|arquivos|ficheiros|bestanden|filer|pliki|soubory|elemei|tiedostot|dosyalar))';
const RESOURCE_FOLDER = new RegExp(`${FOLDER_ENDING}$`);
const ENDS_FOLDER = new RegExp(`${FOLDER_ENDING}/`);
const FOLDER_REFERENCE = new RegExp(
  `(?:=\\s*(?!\\s)["']?|url\\(["']?)(?:\\./)?([^"/\\\\<>=\\r\\n]{1,600}?${FOLDER_ENDING})/`,
  'g',
);
const HEAD_BYTES = 8192;

export function isResourceFolderName(name: string): boolean {
  return RESOURCE_FOLDER.test(name);
}

/** The resource folders that a page links into. Its links are read, because renaming a page does not rename its folder. */
export function resourceFoldersOf(bytes: Buffer, contentType: string): string[] {
  // Most pages have no such folder, and this finds that out far sooner.
  if (!wideEncoding(bytes) && !ENDS_FOLDER.test(bytes.toString('latin1'))) return [];
  const html = decode(bytes, contentType);
  const names = [...html.matchAll(FOLDER_REFERENCE)].map(([, name]) =>
    name.replaceAll('&amp;', '&').replaceAll('&#39;', "'"),
  );
  return [...new Set(names.flatMap((name) => [name, unescaped(name)]))].filter((name) => !/[/\\\0]/.test(name));
}

export function htmlContentType(bytes: Buffer): string {
  return `text/html; charset=${markedEncoding(bytes) ?? htmlEncoding(bytes)}`;
}

/** As a browser would: by a byte order mark, then by the charset that came with the bytes, and then by what they say. */
export function decodeHtml(bytes: Buffer, contentType: string): { html: string; encoding: string } {
  const sent = normalizeEncoding(/charset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1] ?? '');
  const type = sent && !markedEncoding(bytes) ? `charset=${sent}` : htmlContentType(bytes);
  return { html: decode(bytes, type), encoding: type.split('=')[1] };
}

/** Editors and crawlers convert a page to or from UTF-8 without changing what it declares. There the bytes decide. */
function htmlEncoding(bytes: Buffer): string {
  if (isUtf8(bytes) && !isAscii(bytes)) return 'utf-8';
  const declared = sniffHtmlEncoding(bytes, { defaultEncoding: 'UTF-8' }).toLowerCase();
  return declared === 'utf-8' && !isAscii(bytes) ? detectEncoding(tellingParts(bytes)) : declared;
}

/** Reads the comment that Chrome, Edge, SingleFile and HTTrack leave. A canonical link is not used: it often names another page. */
export function htmlOrigin(bytes: Buffer): Origin {
  const head = startOf(bytes.subarray(0, HEAD_BYTES));
  const [, mirrored, when] = /<!-- Mirrored from (\S+) by HTTrack[^,>]*, ([^>]*?) -->/.exec(head) ?? [];
  if (mirrored) return { url: webUrl(mirrored.replace(/^(?!https?:\/\/)/, 'https://')), date: validDate(when) };
  const url =
    /<!--\s*(?:saved from url=\(\d+\)|(?:Page saved with|Archive processed by) SingleFile\s+url: )(\S+?)(?:\s|-->)/.exec(
      head,
    )?.[1];
  return { url: webUrl(url), date: validDate(/SingleFile[^>]*saved date: ([^\r\n(]+)/.exec(head)?.[1]) };
}

export function webUrl(text: string | undefined): string | null {
  return text && /^https?:\/\/\P{Cc}*$/iu.test(text) && URL.canParse(text) ? text : null;
}

/** A date from before the web, or far ahead, comes from a clock that was never set. */
export function validDate(text: string | undefined): Date | null {
  const date = new Date(text ?? NaN);
  return date.getUTCFullYear() >= 1990 && date.getUTCFullYear() < 2200 ? date : null;
}

function decode(bytes: Buffer, contentType: string): string {
  try {
    return new TextDecoder(contentType.split('=')[1]).decode(bytes);
  } catch {
    return bytes.toString(); // The page declares an encoding that browsers refuse to decode.
  }
}

function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
