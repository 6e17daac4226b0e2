// The pages whose main content is known: WCXB's, and those of the manifest that labels.csv names.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { answeredAs } from '@/lib/analyse/page-types/catalogue';
import { pagePassages } from '@/lib/segment/content';
import { TEXT } from '@/lib/segment/tags';
import type { Snapshot } from '@/lib/snapshot';
import { readManifest } from '../corpus';
import { fileOf, readListedPages } from '../manifest';
import { markupOf, renderAll, type PageFile } from '../rendering';

export const LABELS = fileURLToPath(new URL('labels.csv', import.meta.url));

type LabelRow = Record<'split' | 'repository' | 'commit' | 'path' | 'content', string> &
  Record<'authors' | 'published' | 'price' | 'posts', string>;

export interface TruePage extends PageFile {
  site: string;
  /** As the manifest labels it. */
  pageType: string;
  /** WCXB's own name for the page's type. */
  category?: string;
  /** Its row of labels.csv. */
  labels?: LabelRow;
  truth: string;
  markup(): Snapshot;
  rendered?(): Snapshot;
}

export async function readTruePages(dataDir: string, cacheDir: string): Promise<TruePage[]> {
  const pages = [...wcxbPages(dataDir), ...labelledPages(dataDir)];
  // A browser adds little to a page that lacks its style sheets, but WCXB is scored both ways.
  const chosen = pages.filter(({ file, category }) => category || file.endsWith('.mhtml'));
  const renders = await renderAll(chosen, cacheDir, { noPictures: true });
  renders.forEach(({ outcome, snapshot }, at) => outcome === 'ok' && (chosen[at].rendered = snapshot));
  return pages;
}

function wcxbPages(dataDir: string): TruePage[] {
  const types = new Map(readListedPages().map(({ url, label }) => [url, answeredAs(label)]));
  return readManifest(dataDir, 'page-types').map((page) => ({
    ...page,
    pageType: (page.url && types.get(page.url)) || page.category,
    truth: readFileSync(page.truth, 'utf8'),
    markup: () => markupOf(page),
  }));
}

function labelledPages(dataDir: string): TruePage[] {
  const keyOf = ({
    repository,
    commit,
    path,
  }: Omit<LabelRow, 'content' | 'authors' | 'published' | 'price' | 'posts'>): string =>
    `${repository} ${commit} ${path}`;
  const listed = new Map(readListedPages().map((page) => [keyOf(page), page]));
  const { data } = Papa.parse<LabelRow>(readFileSync(LABELS, 'utf8'), { header: true, skipEmptyLines: true });
  const pages = data.flatMap((labels) => {
    const page = listed.get(keyOf(labels))!;
    const [file, { url, site, label }] = [fileOf(dataDir, page), page];
    if (!file) return [];
    const markup = (): Snapshot => markupOf({ file, url });
    return { file, url, site, pageType: answeredAs(label), labels, truth: textIn(markup(), labels.content), markup };
  });
  if (pages.length < data.length)
    console.error(`Of ${data.length} labelled pages, ${data.length - pages.length} are missing.`);
  return pages;
}

/** A passage's place is the index of the last element that opens before its text. `ranges` is like `12-40 44`. */
function textIn(snapshot: Snapshot, ranges: string): string {
  const { tree, passages } = pagePassages(snapshot);
  let last = 0;
  const places = tree.nodes.map(({ tag, element }) => (tag === TEXT ? last : (last = element)));
  const bounds = ranges.split(' ').map((range) => range.split('-').map(Number));
  return passages
    .filter(({ spans }) => {
      const place = places[(spans.find(({ node }) => node.chars > 0) ?? spans[0]).node.order];
      return bounds.some(([from, to = from]) => from <= place && place <= to);
    })
    .map(({ text }) => text)
    .join('\n');
}
