import { isAscii, isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import { startOf, wideEncoding } from './sniff';

export interface Origin {
  url: string | null;
  date: Date | null;
}

/** What browsers add to a page's name, in their several languages, to name the folder of its resources. */
const FOLDER_ENDING =
  '(?:[_.-](?:files?|Dateien|fichiers|archivos|arquivos|ficheiros|bestanden|filer|pliki|soubory|elemei|tiedostot|dosyalar))';
const RESOURCE_FOLDER = new RegExp(`${FOLDER_ENDING}$`);
const FOLDER_REFERENCE = new RegExp(
  `(?:=\\s*["']?|url\\(["']?)(?:\\./)?([^"/\\\\<>=\\r\\n]{1,600}?${FOLDER_ENDING})/`,
  'g',
);
const HEAD_BYTES = 8192;

export function isResourceFolderName(name: string): boolean {
  return RESOURCE_FOLDER.test(name);
}

/** The resource folders beside it that a page links into. They keep their names when the page is renamed. */
export function resourceFoldersOf(bytes: Buffer, contentType: string): string[] {
  const html = decode(bytes, contentType);
  const names = [...html.matchAll(FOLDER_REFERENCE)].map(([, name]) =>
    name.replaceAll('&amp;', '&').replaceAll('&#39;', "'"),
  );
  return [...new Set(names.flatMap((name) => [name, unescaped(name)]))].filter((name) => !/[/\\\0]/.test(name));
}

/** Editors and crawlers re-encode a page without changing what it declares, so the bytes count for more. */
export function htmlContentType(bytes: Buffer): string {
  const declared = /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, HEAD_BYTES))?.[1];
  const believed = declared && (isAscii(bytes) || !/^utf/i.test(declared)) ? declared : null;
  const utf8 = isUtf8(bytes) && !(believed && isAscii(bytes));
  // The ASCII of the markup would drown the few letters that tell.
  const guess = (): string | null =>
    chardet.detect(
      Buffer.from(
        bytes
          .toString('latin1')
          .match(/[a-z ]{0,20}[\x80-\xff][^<\n]{0,200}/gi)
          ?.slice(0, 500)
          .join(' ') ?? '',
        'latin1',
      ),
    );
  return `text/html; charset=${(wideEncoding(bytes) ?? (utf8 ? 'utf-8' : (believed ?? guess() ?? 'utf-8'))).toLowerCase()}`;
}

/** From the comment that Chrome, Edge and SingleFile leave. A canonical link often names another page. */
export function htmlOrigin(bytes: Buffer): Origin {
  const head = startOf(bytes.subarray(0, HEAD_BYTES));
  const url =
    /<!--\s*(?:saved from url=\(\d+\)|(?:Page saved with|Archive processed by) SingleFile\s+url: )(\S+?)(?:\s|-->)/.exec(
      head,
    )?.[1];
  return { url: webUrl(url), date: validDate(/SingleFile[^>]*saved date: ([^\r\n(]+)/.exec(head)?.[1]) };
}

export function webUrl(text: string | undefined): string | null {
  return text && /^https?:\/\/\P{Cc}*$/iu.test(text) && URL.canParse(text) ? text : null;
}

/** A date from before the web, or far ahead, is a clock that was never set. */
export function validDate(text: string | undefined): Date | null {
  const date = new Date(text ?? NaN);
  return date.getUTCFullYear() >= 1990 && date.getUTCFullYear() < 2200 ? date : null;
}

function decode(bytes: Buffer, contentType: string): string {
  try {
    return new TextDecoder(contentType.split('=')[1]).decode(bytes);
  } catch {
    return bytes.toString(); // The page declares an encoding that does not exist.
  }
}

function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
