// How alike two pages' templates are. The rest of a site tells which of a page's containers are its template's.
import { bagOverlap, countBy, groupBy, range, sum, type Counts } from '@/lib/learn';
import { decodedIn } from './features';
import type { Descriptors } from './types';

/** The likeness from which pages share a template. */
export const ONE_TEMPLATE = 0.6;

/** Fewer pages than this say too little of their site. */
const PAGES_OF_A_SITE = 8;
/** What this share of a site's pages have is its frame, which may weigh no more than a few outer containers. */
const FRAME = { share: 0.9, weight: 200 };
const BODY_CLASS = { weight: 16, most: 3 };
/** A page of very many kinds of container, such as a newspaper's front, changes many of them from day to day. */
const RICH = { fromKinds: 50, toKinds: 130, overlap: 0.25 };
/** The overlap of pages in different folders is raised to a power, so that it takes more to join them. */
const POWER = { otherFolder: 1.5, home: 3 };
const HOME = '/';

type Bags = Record<'skeleton' | 'bodyClasses', Counts>;

export function templateLikeness(pages: { url: string | null; descriptors: Descriptors }[]): {
  bags: Counts[];
  similarity: (a: number, b: number) => number;
} {
  const stored: Bags[] = pages.map(({ descriptors }) => decodedIn(descriptors, 'template'));
  const urls = pages.map(({ url }) => URL.parse(url ?? ''));
  const bags = stored.map(({ skeleton }) => skeleton);
  const richness = bags.map(({ indices }) => (indices.length - RICH.fromKinds) / (RICH.toKinds - RICH.fromKinds));
  for (const [host, members] of groupBy(range(pages.length), (page) => urls[page]?.host)) {
    if (!host) continue;
    const originals = [...groupBy(members, (page) => withoutLanguage(urls[page]!)).values()];
    if (originals.length < PAGES_OF_A_SITE) continue;
    const weigh = weigherOf(originals.map((translations) => translations.map((page) => stored[page])));
    for (const page of members) [bags[page], richness[page]] = [weigh(stored[page]), 0];
  }
  const folders = urls.map(folderOf);
  return {
    bags,
    similarity(a, b) {
      const share = Math.max(0, Math.min(1, richness[a], richness[b]));
      const threshold = ONE_TEMPLATE + share * (RICH.overlap - ONE_TEMPLATE);
      // The power takes this pair's own threshold to the common one.
      const power = Math.log(ONE_TEMPLATE) / Math.log(threshold);
      const apart = folders[a] === HOME || folders[b] === HOME ? POWER.home : POWER.otherFolder;
      return bagOverlap(bags[a], bags[b]) ** (power * (folders[a] === folders[b] ? 1 : apart));
    },
  };
}

/** What only one page of the site has, its author put there. A page counts once, with its translations. */
function weigherOf(site: Bags[][]): (page: Bags) => Counts {
  const tokensOf = ({ skeleton, bodyClasses }: Bags): number[] => [...skeleton.indices, ...bodyClasses.indices];
  const pagesWith = countBy(
    site.flatMap((translations) => [...new Set(translations.flatMap(tokensOf))]),
    Number,
  );
  const isShared = (token: number): boolean => pagesWith.get(token)! > 1;
  const isFrame = (token: number): boolean => pagesWith.get(token)! >= FRAME.share * site.length;
  return ({ skeleton, bodyClasses }) => {
    const containers = Array.from(skeleton.indices, (token, at) => ({ token, weight: skeleton.values[at] }));
    const frame = containers.filter(({ token }) => isFrame(token));
    const scale = Math.min(1, FRAME.weight / sum(frame.map(({ weight }) => weight)));
    for (const container of frame) container.weight *= scale;
    const names = Array.from(bodyClasses.indices).filter((token) => isShared(token) && !isFrame(token));
    const weight = BODY_CLASS.weight * Math.min(1, BODY_CLASS.most / names.length);
    const kept = [...containers.filter(({ token }) => isShared(token)), ...names.map((token) => ({ token, weight }))];
    kept.sort((a, b) => a.token - b.token);
    return {
      indices: Uint32Array.from(kept, ({ token }) => token),
      values: Uint32Array.from(kept, (one) => Math.round(one.weight)),
    };
  };
}

function withoutLanguage({ pathname, search, hash }: URL): string {
  return pathname.replace(/\/[a-z]{2}(-[a-z]{2,4})?(?=\/)/i, '') + search + hash;
}

/** Its first folder and its depth. Empty at the top of a site, and where a query may stand for a folder. */
function folderOf(url: URL | null): string {
  if (!url || url.search) return '';
  const steps =
    withoutLanguage(url)
      .replace(/index\.html?$/, '')
      .match(/[^/]+/g) ?? [];
  if (!steps[0]) return HOME;
  return steps.length === 1 ? '' : `${steps[0].replace(/\d+/g, '0')} ${steps.length}`;
}
