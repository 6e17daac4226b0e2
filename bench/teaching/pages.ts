// Pages that the page-type model has not learned, since `full` builds on it.
import fs from 'node:fs';
import path from 'node:path';
import { describePage, MARKUP_KEYS, NONE, PAPER_DEFAULTS, trainModel, classify, isNoneOfThese } from '@/lib/analyse';
import type { Example, Verdict } from '@/lib/analyse';
import { decodeSnapshot } from '@/lib/snapshot';
import { readListedPages } from '@/training/manifest';
import { readTypedPages } from '@/training/page-types/pages';
import SITES from '../checks/sites.json';

export interface Folders {
  dataDir: string;
  cacheDir: string;
}

/** `also` is a second label that would be as right. */
export type Page = Example & { also?: string; language?: string };

export const RECIPE = { method: 'full', paper: PAPER_DEFAULTS, modality: 'markup' } as const;

let testSet: Page[] | undefined;

/** Labelled by page type. */
export async function testPages(folders: Folders): Promise<Page[]> {
  const listed = readListedPages().filter(({ split }) => split === 'test');
  return (testSet ??= (await readTypedPages(listed, folders, 'markup')).map(({ file, snapshot, ...page }) => ({
    ...page,
    id: file,
    page: file,
    descriptors: describePage(snapshot(), MARKUP_KEYS),
  })));
}

/** Each site that `bench/checks.ts templates` has crawled, labelled by the first folder of each page's path. */
export function sitePages({ cacheDir }: Folders): Page[][] {
  return SITES.flatMap(({ name, base }) => {
    const folder = path.join(cacheDir, 'checks', 'templates', name);
    if (!fs.existsSync(folder)) return [];
    const pages = fs.readdirSync(folder).flatMap((file) => {
      const snapshot = decodeSnapshot(fs.readFileSync(path.join(folder, file)));
      const [label, more] = new URL(snapshot.url).pathname.slice(base.length).split('/');
      // The address would give the section away.
      const descriptors = describePage({ ...snapshot, url: '' }, MARKUP_KEYS);
      return more === undefined ? [] : { id: file, page: file, site: name, label, descriptors };
    });
    return [pages];
  });
}

export interface Trial {
  /** `NONE` for a page of no category that was taught. */
  truth: string;
  verdict: Verdict;
  /** `NONE` where it was turned away. */
  answer: string;
}

/** A page that is only partly of a taught category is left out. */
export function trialsOf(training: Example[], test: Page[]): (Trial & { page: Page })[] {
  const [model, taught] = [trainModel(training, RECIPE), new Set(training.map(({ label }) => label))];
  return test.flatMap((page) => {
    if (!taught.has(page.label) && taught.has(page.also ?? '')) return [];
    const verdict = classify(model, page.descriptors);
    const answer = isNoneOfThese(verdict) ? NONE : verdict.label;
    return { page, truth: taught.has(page.label) ? page.label : NONE, verdict, answer };
  });
}

export function shareOf<Item>(items: Item[], holds: (item: Item) => boolean): number {
  return items.filter(holds).length / items.length;
}
