import { basename } from 'node:path';
import { DEFAULT_KEYS, describePage, MARKUP_KEYS } from '@/lib/analyse';
import type { Example, Way } from '@/lib/analyse';
import { readCorpus } from '../corpus';
import type { BenchPage } from '../corpus';

export interface BenchExample extends Example {
  source: BenchPage;
}

export interface BenchCorpus {
  name: string;
  examples: BenchExample[];
  /** Pages that did not render. */
  failed: number;
}

export async function readExamples(
  dataDir: string,
  name: string,
  cacheDir: string,
  way: Way = 'rendered',
): Promise<BenchCorpus> {
  const pages = await readCorpus(dataDir, name, cacheDir);
  const examples = pages
    .filter(({ outcome }) => outcome === 'ok')
    .map((source) => ({
      id: basename(source.file),
      // Two URLs occur twice in page-types. Every file counts as a page, so that all methods are scored on all of them.
      page: source.file,
      site: source.site,
      label: source.category,
      descriptors:
        way === 'markup' ? describePage(source.markup(), MARKUP_KEYS) : describePage(source.snapshot(), DEFAULT_KEYS),
      source,
    }));
  return { name, examples, failed: pages.length - examples.length };
}
