// Whether a category's name means a page type, so that no twin of it is made.
import { PAGE_TYPES, type PageTypeName } from './catalogue';

const SYNONYMS: Partial<Record<PageTypeName, string>> = {
  article: 'post, blog post, news, news article, story',
  documentation: 'doc, manual, guide',
  forum: 'thread, topic, discussion',
  listing: 'list, index, archive',
  search_results: 'search',
  collection: 'category, product list, product listing, catalogue, catalog, plp',
  product: 'product detail, item, pdp',
  home: 'front, start',
  about: 'about us',
  contact: 'contact us',
  legal: 'policy, terms, privacy',
  login: 'log in',
  signup: 'register, registration',
  job_posting: 'job, job ad, vacancy',
  profile: 'person, people',
  error: '404',
  pricing: 'price, plan',
  cart: 'basket',
  classified: 'advert, ad',
};

export function namesPageType(name: string, type: PageTypeName): boolean {
  const names = [type, PAGE_TYPES[type].title, ...(SYNONYMS[type]?.split(', ') ?? [])];
  return names.map(stemOf).includes(stemOf(name));
}

/** Without case, spacing, a plural's ending or the word "page". */
function stemOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<=.)pages?$/, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ch|x)es$|s$/, '');
}
