// The pages that the page-type model learns from and is scored on, each with its type.
import { basename } from 'node:path';
import { PAGE_TYPES } from '@/lib/analyse';
import type { PageTypeName } from '@/lib/analyse';
import { asMarkup } from '@/lib/markup';
import type { Snapshot } from '@/lib/snapshot';
import { readCorpus } from '../corpus';
import type { BenchPage } from '../corpus';
import { readTestbed } from '../testbed/index';
import { SOFTWARE } from '../testbed/software';

const CORPORA = ['page-types', 'styled-genres', 'many-genres'];
export const TESTBED = 'the test bed';

export interface TypedPage {
  id: string;
  type: PageTypeName;
  site: string;
  /** The collection or the software that it came from. Pages of one source are alike in age and in how they were saved. */
  source: string;
  corpus: string;
  english: boolean;
  /** Whether it was rendered with its style sheets. */
  styled: boolean;
  snapshot(): Snapshot;
  /** From its HTML. The test bed keeps none, so there it is made from the snapshot. */
  markup(): Snapshot;
}

/** A hospital's page about one of its clinics is partly `contact` and partly `service`, so those pages are left out. */
const TYPE_OF_CATEGORY: Record<string, PageTypeName | null> = {
  document_listing: 'listing',
  directory_listing: 'listing',
  person_profile: 'profile',
  location_detail: null,
  video: 'other',
  cart: 'other',
};

export async function readPublicPages(dataDir: string, cacheDir: string, corpora = CORPORA): Promise<TypedPage[]> {
  const pages: TypedPage[] = [];
  for (const corpus of corpora) {
    for (const page of await readCorpus(dataDir, corpus, cacheDir)) {
      const type = page.outcome === 'ok' && typeOf(corpus, page);
      if (!type) continue;
      const { file, site, source, language } = page;
      const url = isMadeUp(page.url) ? '' : page.url;
      const english = /^(en|$)/i.test(language || (corpus === 'page-types' ? page.snapshot().language : ''));
      const styled = corpus === 'styled-genres' || page.styled === 'yes';
      pages.push({
        id: basename(file),
        type,
        site,
        source: source || corpus,
        corpus,
        english,
        styled,
        snapshot: () => ({ ...page.snapshot(), url }),
        markup: () => ({ ...page.markup(), url }),
      });
    }
  }
  return pages;
}

/** All the software of one maker counts as one site. */
export async function readSoftwarePages(cacheDir: string, heldOut: boolean): Promise<TypedPage[]> {
  const names = SOFTWARE.filter((software) => software.heldOut === heldOut).map(({ name }) => name);
  return (await readTestbed(cacheDir, names)).map(({ software, family, path, language, type, snapshot }) => ({
    id: `${software} ${language} ${path}`,
    type,
    site: family,
    source: TESTBED,
    corpus: TESTBED,
    english: language.startsWith('en'),
    styled: true,
    snapshot,
    markup: () => asMarkup(snapshot()),
  }));
}

function typeOf(corpus: string, page: BenchPage): PageTypeName | null {
  const { category, url } = page;
  if (!Object.hasOwn(PAGE_TYPES, category)) return TYPE_OF_CATEGORY[category];
  if (corpus !== 'page-types') return category as PageTypeName;
  // Its seven genres have no front pages and no recipes.
  if (URL.parse(url)?.pathname === '/' && !/[?&](?!srsltid)/.test(url) && !/^(forum|documentation)$/.test(category))
    return 'home';
  const isRecipe =
    category === 'article' && page.snapshot().jsonLd.some((script) => script.includes('"recipeIngredient"'));
  return isRecipe ? 'recipe' : (category as PageTypeName);
}

function isMadeUp(url: string): boolean {
  return /\/unknown$|\.invalid(\/|$)/.test(url);
}
