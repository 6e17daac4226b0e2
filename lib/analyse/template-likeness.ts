// How alike two pages' templates are. The rest of a site tells which of a page's containers are its template's.
import { bagOverlap, countBy, groupBy, range, sum, type Counts, type WeightedBag } from '@/lib/learn';
import { decodedIn } from './features';
import type { Descriptors } from './types';

/** The likeness from which pages share a template. */
export const ONE_TEMPLATE = 0.6;

/** Fewer pages than this say too little of their site. */
const PAGES_OF_A_SITE = 8;
/** What this share of a site's pages have is its frame, which may weigh no more than a few outer containers. */
const FRAME = { share: 0.9, weight: 200 };
/** A page that shares less than this beyond the frame makes it up from its own containers, to differ from other such pages. */
const LEAST_WEIGHT = 30;
const BODY_CLASS = { weight: 16, most: 48 };
/** A page of very many kinds of container, such as a newspaper's front, changes many of them from day to day. */
const RICH = { fromKinds: 50, toKinds: 130, overlap: 0.25 };
/** The overlap of pages in different folders is raised to a power, so that it takes more to join them. */
const POWER = { otherFolder: 1.5, home: 3 };
const HOME = '/';

type Weighed = { token: number; weight: number };
type Bags = Record<'skeleton' | 'bodyClasses', Counts>;

export function templateLikeness(pages: { url: string | null; descriptors: Descriptors }[]): {
  bags: WeightedBag[];
  similarity: (a: number, b: number) => number;
} {
  const stored: Bags[] = pages.map(({ descriptors }) => decodedIn(descriptors, 'template'));
  const urls = pages.map(({ url }) => URL.parse(url ?? ''));
  const bags: WeightedBag[] = stored.map(({ skeleton }) => skeleton);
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
function weigherOf(site: Bags[][]): (page: Bags) => WeightedBag {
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
    const shared = containers.filter(({ token }) => isShared(token) && !isFrame(token));
    const own = containers.filter(({ token }) => !isShared(token));
    const names = Array.from(bodyClasses.indices).filter((token) => isShared(token) && !isFrame(token));
    const classes = names.map((token) => ({ token, weight: BODY_CLASS.weight }));
    const kept = [
      ...capped(frame, FRAME.weight),
      ...shared,
      ...capped(own, LEAST_WEIGHT - weightOf(shared)),
      ...capped(classes, BODY_CLASS.most),
    ];
    kept.sort((a, b) => a.token - b.token);
    return {
      indices: Uint32Array.from(kept, ({ token }) => token),
      values: kept.map(({ weight }) => weight),
    };
  };
}

function weightOf(tokens: Weighed[]): number {
  return sum(tokens.map(({ weight }) => weight));
}

/** Scaled down to weigh no more than `most` together. */
function capped(tokens: Weighed[], most: number): Weighed[] {
  const scale = Math.min(1, most / weightOf(tokens));
  return scale > 0 ? tokens.map(({ token, weight }) => ({ token, weight: weight * scale })) : [];
}

function withoutLanguage({ pathname, search, hash }: URL): string {
  return pathname.replace(/\/[a-z]{2}(-[a-z]{2,4})?(?=\/)/i, '') + search + hash;
}

/** Its first folder. Empty at the top of a site, and where a query may stand for a folder. */
function folderOf(url: URL | null): string {
  if (!url || url.search) return '';
  const steps =
    withoutLanguage(url)
      .replace(/index\.html?$/, '')
      .match(/[^/]+/g) ?? [];
  if (!steps[0]) return HOME;
  return steps.length === 1 ? '' : steps[0].replace(/\d+/g, '0');
}
