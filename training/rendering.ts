// Renders saved pages with the network off, once for each version of the renderer.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { htmlOf } from '@/lib/formats/saved/text';
import type { PageBytes } from '@/lib/formats/saved/types';
import { snapshotOfHtml } from '@/lib/markup';
import { checkBrowser, createRenderer } from '@/lib/render';
import type { Renderer } from '@/lib/render';
import { RENDERER_VERSION } from '@/lib/render/measure';
import { decodeSnapshot, encodeSnapshot, wallOf, SNAPSHOT_VERSION } from '@/lib/snapshot';
import type { Note, Outcome, Snapshot } from '@/lib/snapshot';

export interface PageFile {
  file: string;
  url: string;
}

interface Remembered {
  outcome: Outcome;
  message: string;
  notes: Note[];
}

export interface Cached extends Remembered {
  /** A bot check or a blank page has a snapshot too. */
  hasSnapshot: boolean;
  /** Read from the cache on each call. */
  snapshot(): Snapshot;
  screenshotPath: string;
}

const CONCURRENCY = 2;

let rendererKey: Promise<string> | undefined;

/** The part of the cache that this renderer filled, on this browser. Pages rendered by another are never read. */
export async function currentCache(cacheDir: string): Promise<string> {
  rendererKey ??= checkBrowser({}).then(({ version }) =>
    `renderer-${RENDERER_VERSION}-snapshot-${SNAPSHOT_VERSION}-${version}`.replace(/[^\w.]+/g, '-'),
  );
  return join(cacheDir, await rendererKey);
}

/** Renders those that the cache lacks. Pages with the same bytes share a render. */
export async function renderAll<Page extends PageFile>(
  pages: Page[],
  cacheDir: string,
  { noPictures = false } = {},
): Promise<(Page & Cached)[]> {
  const folder = join(await currentCache(cacheDir), 'pages');
  mkdirSync(folder, { recursive: true });
  const stems = pages.map(({ file }) => join(folder, createHash('sha1').update(readFileSync(file)).digest('hex')));
  const lacks = (stem: string): boolean =>
    !existsSync(`${stem}.json`) || (!noPictures && existsSync(`${stem}.snapshot`) && !existsSync(`${stem}.jpg`));
  const missing = [...new Map(stems.map((stem, at) => [stem, pages[at]]))].filter(([stem]) => lacks(stem));
  if (missing.length > 0) {
    console.error(`Rendering ${missing.length} pages`);
    const guard = { allowHosts: [], allowCommand: () => '' };
    const renderer = await createRenderer({ ...guard, concurrency: CONCURRENCY, timeoutSecs: 180 });
    await pLimit(CONCURRENCY)
      .map(missing, ([stem, page]) => renderInto(stem, page, renderer, noPictures))
      .finally(() => renderer.close());
  }
  return pages.map((page, at) => ({
    ...page,
    ...(JSON.parse(readFileSync(`${stems[at]}.json`, 'utf8')) as Remembered),
    hasSnapshot: existsSync(`${stems[at]}.snapshot`),
    snapshot: () => ({ ...decodeSnapshot(readFileSync(`${stems[at]}.snapshot`)), url: page.url }),
    screenshotPath: `${stems[at]}.jpg`,
  }));
}

/** From the page's HTML alone. */
export function markupOf({ file, url }: PageFile): Snapshot {
  return snapshotOfHtml(htmlIn(file), url).snapshot;
}

export function htmlIn(file: string): string {
  return htmlOf(bytesOf(file)).html;
}

export function writeWhole(path: string, data: string | Uint8Array): void {
  writeFileSync(`${path}.${process.pid}`, data);
  renameSync(`${path}.${process.pid}`, path);
}

function bytesOf(file: string): PageBytes {
  const format = file.endsWith('.mhtml') ? 'mhtml' : 'html';
  return { format, contentType: 'text/html; charset=utf-8', bytes: readFileSync(file) };
}

/** The JSON file is written last, and so stands for a finished page. */
async function renderInto(stem: string, page: PageFile, renderer: Renderer, noPictures: boolean): Promise<void> {
  const replay = { url: page.url, replayUrl: 'https://saved.invalid/page.html', resource: async () => null };
  const result = await renderer.render({ kind: 'saved', ...bytesOf(page.file), ...replay }, { noPictures });
  const failure = result.outcome === 'ok' ? wallOf(result.snapshot, result) : result;
  const remembered: Remembered = { outcome: failure?.outcome ?? 'ok', message: failure?.message ?? '', notes: [] };
  if (result.outcome === 'ok') {
    writeWhole(`${stem}.snapshot`, encodeSnapshot(result.snapshot));
    if (result.pictures) writeWhole(`${stem}.jpg`, result.pictures.screenshot);
    remembered.notes = result.notes;
  }
  writeWhole(`${stem}.json`, JSON.stringify(remembered));
}
