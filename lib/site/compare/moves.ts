// Finds the new page that has a lost page's content.
//
// Each lost page gives a few shingles of its own text as probes, and each new page is then read once. A probe that
// many new pages have is boilerplate, and is dropped. So the time grows with the pages, and not with their pairs.
import { countBy, evenSample, groupBy, sum } from '@/lib/learn';
import { bareAddress, type Located } from '../captures';
import { batchesOf, pagesOf } from '../check/batches';
import { partsOfTitle, type Page, type Site } from '../check/site';
import { hashOf } from '../facts/reading';
import { keyOf, shinglesOf, wordsOf } from '../facts/words';

const PROBES = 32;
/** Probes come from the start of a text, so only so much of a new page is searched. */
const WORDS = { probed: 300, searched: 1000 };
const MOST_HOLDERS = 6;
const LEAST_PROBES = 4;
/** The share of probes that is enough alone, and that which is enough with the same name. */
const SHARE = { alone: 0.6, named: 0.2 };

interface Sketch {
  address: string;
  /** Its heading, the own parts of its title, and the last step of its path. */
  names: string[];
  words: number;
}

/** From the address of each lost page that has moved, to its new capture. */
export async function findMoves(
  oldSite: Site,
  lost: Located[],
  site: Site,
  fresh: Located[],
): Promise<Map<string, Located>> {
  if (lost.length === 0 || fresh.length === 0) return new Map();
  const holders = new Map<number, number[]>();
  const olds: (Sketch & { probes: number[] })[] = [];
  for (const batch of batchesOf(lost))
    for (const page of (await pagesOf(oldSite, batch)).values()) {
      const probes = [...new Set(evenSample(shinglesIn(page, WORDS.probed, true), PROBES))];
      for (const probe of probes) holders.set(probe, []);
      olds.push({ ...sketchOf(page), probes });
    }
  const news: (Sketch & { capture: Located })[] = [];
  for (const batch of batchesOf(fresh)) {
    const pages = await pagesOf(site, batch);
    for (const capture of batch.filter(({ id }) => pages.has(id))) {
      const page = pages.get(capture.id)!;
      for (const shingle of shinglesIn(page, WORDS.searched, false)) {
        const list = holders.get(shingle);
        if (list && list.length <= MOST_HOLDERS && list.at(-1) !== news.length) list.push(news.length);
      }
      news.push({ ...sketchOf(page), capture });
    }
  }

  const named = groupBy(
    news.flatMap(({ names }, at) => names.map((name) => ({ name, at }))),
    ({ name }) => name,
  );
  return new Map(
    olds.flatMap((old) => {
      const telling = old.probes.map((probe) => holders.get(probe)!).filter(({ length }) => length <= MOST_HOLDERS);
      const hits = countBy(telling.flat(), Number);
      const namesakes = old.names.flatMap((name) =>
        (named.get(name)?.length ?? 0) <= MOST_HOLDERS ? (named.get(name) ?? []) : [],
      );
      const names = countBy(namesakes, ({ at }) => at);
      const scored = [...new Set([...hits.keys(), ...names.keys()])].flatMap((at) => {
        const [share, shared] = [(hits.get(at) ?? 0) / (telling.length || 1), names.get(at) ?? 0];
        const size = Math.min(old.words, news[at].words) / Math.max(old.words, news[at].words, 1);
        // A list has a teaser of the page, or even all of it, but neither its name nor its size.
        const hasText =
          telling.length >= LEAST_PROBES &&
          share >= (shared > 0 ? SHARE.named : SHARE.alone) &&
          (shared > 0 || size > 0.3);
        const hasName = shared >= 2 || (shared > 0 && telling.length < LEAST_PROBES);
        return hasText || hasName ? { at, score: share + 0.4 * shared + 0.3 * size } : [];
      });
      const [best] = scored.sort((a, b) => b.score - a.score);
      return best ? [[old.address, news[best.at].capture]] : [];
    }),
  );
}

function shinglesIn({ facts, peers }: Page, most: number, onlyKept: boolean): number[] {
  const own = facts.passages.filter(
    (passage) => passage.main && (passage.kept || !onlyKept) && !peers.isBoilerplate(passage),
  );
  const shingles: number[] = [];
  for (const { text } of own.toSorted((a, b) => Number(b.kept) - Number(a.kept))) {
    if (shingles.length >= most) break;
    for (const shingle of shinglesOf(wordsOf(text.slice(0, 10 * most)))) shingles.push(hashOf(shingle) >> 1);
  }
  return shingles;
}

function sketchOf({ address, finalAddress, title, facts, site }: Page): Sketch {
  const own = partsOfTitle(title)
    .filter((part) => !site.isCommonInTitles(part))
    .join(' ');
  const heading = facts.passages.find((passage) => passage.heading && passage.kept)?.text ?? '';
  const slug = bareAddress(finalAddress)
    .split('/')
    .at(-1)!
    .replace(/\.\w+$/, '');
  const names = [...new Set([own, keyOf(heading)])].filter(Boolean);
  return {
    address,
    names: [...names, ...(/\p{L}/u.test(slug) ? [`/${keyOf(slug)}`] : [])],
    words: sum(facts.passages.map(({ kept, words }) => (kept ? words : 0))),
  };
}
