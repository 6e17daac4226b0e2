import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import yazl from 'yazl';
import { resourceKey, ScratchArchive } from '@/lib/formats/saved';

export type Files = Record<string, string | Buffer>;

export const html = (text: string, head = '') =>
  `<!doctype html><html><head><title>Saved</title>${head}</head><body><p id="text">${text}</p></body></html>`;

/** Writes the files to a folder that lasts as long as the test. */
export function onDisk(files: Files) {
  const root = mkdtempSync(join(tmpdir(), 'pagekin-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytes);
  }
  return root;
}

/** Opens the named inputs, or else every file. */
export async function open(files: Files, names = Object.keys(files)) {
  const root = onDisk(files);
  return openSaved(names.map((name) => ({ name, path: join(root, name) })));
}

export async function openSaved(inputs) {
  const archive = new ScratchArchive(onDisk({}));
  const [pages, problems] = [[], []];
  for await (const entry of archive.split(inputs)) {
    if (entry.kind === 'page') pages.push({ ...entry, replay: () => archive.replayOf(entry) });
    else problems.push(entry);
  }
  return { pages, problems };
}

/** What the page gets when it links to `href`. */
export async function linked(page, href: string) {
  const response = await (await page.replay()).resource(resourceKey(new URL(href, page.replayUrl).href));
  return response && String(response.bytes);
}

export function zip(files: Files, options = {}) {
  const archive = new yazl.ZipFile();
  for (const [name, bytes] of Object.entries(files)) archive.addBuffer(Buffer.from(bytes), name, options);
  archive.end();
  return buffer(archive.outputStream);
}

const lines = (headers: Record<string, unknown>) =>
  Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('');

export const digest = (body: string | Buffer) => `sha1:${createHash('sha1').update(body).digest('hex')}`;

export function record(type: string, url: string, block: string | Buffer, headers = {}) {
  const all = {
    'WARC-Type': type,
    'WARC-Target-URI': url,
    'WARC-Date': '2024-03-01T10:00:00Z',
    ...headers,
    'Content-Length': Buffer.byteLength(block),
  };
  return Buffer.concat([`WARC/1.1\r\n${lines(all)}\r\n`, block, '\r\n\r\n'].map((part) => Buffer.from(part)));
}

export function response(
  url: string,
  body: string | Buffer,
  { status = 200, date = '2024-03-01', ...http }: Record<string, unknown> = {},
) {
  const head = `HTTP/1.1 ${status} Whatever\r\n${lines({ 'Content-Type': url.endsWith('.css') ? 'text/css' : 'text/html', ...http })}\r\n`;
  return record('response', url, Buffer.concat([Buffer.from(head), Buffer.from(body)]), {
    'WARC-Date': `${date}T10:00:00Z`,
    'WARC-Payload-Digest': digest(body),
  });
}

export const warc = (...records: Buffer[]) => Buffer.concat(records);
export const gzippedWarc = (...records: Buffer[]) => Buffer.concat(records.map((each) => gzipSync(each)));

/** The first part is the page. Parts are ASCII without equals signs at line ends. */
export function mhtml(parts: Record<string, string>) {
  const part = ([url, text]: string[]) =>
    `--cut\r\n${lines({ 'Content-Type': url.endsWith('.css') ? 'text/css' : 'text/html', 'Content-Transfer-Encoding': 'quoted-printable', 'Content-Location': url })}\r\n${text.replaceAll('=', '=3D')}\r\n`;
  const head = lines({
    From: '<Saved by Blink>',
    Date: 'Fri, 1 Mar 2024 10:00:00 -0000',
    'MIME-Version': '1.0',
    'Content-Type': 'multipart/related;\r\n\ttype="text/html";\r\n\tboundary="cut"',
  });
  return `${head}\r\n${Object.entries(parts).map(part).join('')}--cut--\r\n`;
}
