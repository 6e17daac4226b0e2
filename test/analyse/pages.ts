// Made-up pages of a few genres. Each site has its own widths, class names and menu; each page its own lengths.
import { DEFAULT_KEYS, describePage, PAPER_DEFAULTS } from '@/lib/analyse';
import { range, seededRandom } from '@/lib/learn';
import { el, snapshotOf } from '../support/snapshots';

const BODIES = {
  article: ({ left, width, count, words, part }) =>
    range(count).map((at) => el('p', [left, 200 + at * 130, width, 110], [words(45)], part('paragraph'))),
  shop: ({ left, width, count, words, part, random }) =>
    range(count * 2).map((at) => {
      const [x, y, side] = [left + (at % 3) * (width / 3), 200 + Math.floor(at / 3) * 340, width / 3 - 20];
      const price = el('div', [x, y + 290, 60, 20], [`$${Math.ceil(random() * 90)}.00`], part('price'));
      const name = el('a', [x, y + 260, side, 20], [words(2)]);
      return el('div', [x, y, side, 320], [el('img', [x, y, side, 250]), name, price], part('card'));
    }),
  forum: ({ left, width, count, words, part }) =>
    range(count).map((at) => {
      const y = 200 + at * 120;
      const date = el('div', [left + 80, y, 120, 20], [`${at + 1} May 2024`], part('stamp'));
      const text = el('blockquote', [left + 80, y + 30, width - 80, 60], [words(12)], part('reply'));
      return el('li', [left, y, width, 100], [el('img', [left, y, 48, 48]), date, text], part('post'));
    }),
};

export const GENRES = Object.keys(BODIES);

export function pageOf(genre, site, number) {
  const ofSite = seededRandom(site);
  const random = seededRandom(site * 100_003 + number * 7 + GENRES.indexOf(genre));
  const word = (source) =>
    range(5)
      .map(() => String.fromCharCode(97 + Math.floor(source() * 26)))
      .join('');
  const words = (count) =>
    range(count)
      .map(() => word(random))
      .join(' ');
  const theme = word(ofSite);
  const part = (name) => ({ class: `${theme}-${name}` });
  const [left, width, count] = [
    40 + Math.round(ofSite() * 200),
    720 + Math.round(ofSite() * 300),
    5 + Math.floor(random() * 3),
  ];
  const menu = range(3 + (site % 5)).map((at) => el('a', [at * 120, 20, 100, 20], [word(ofSite)]));
  const body = BODIES[genre]({ left, width, count, words, part, random });
  const bottom = body.at(-1).box[1] + body.at(-1).box[3];
  const title = el('h1', [left, 120, width, 40], [words(4)], part('title'));
  return snapshotOf(
    [
      el('nav', [0, 0, 1366, 60], menu, part('menu')),
      el('main', [left, 100, width, bottom - 100], [title, ...body], part(genre)),
      el('footer', [0, bottom + 20, 1366, 80], ['Imprint']),
    ],
    { url: `https://site${site}.test/${genre}/${number}`, height: Math.max(768, bottom + 100) },
  );
}

export function exampleOf(genre, site, number) {
  const snapshot = pageOf(genre, site, number);
  const id = `${genre}-${site}-${number}`;
  const descriptors = describePage(snapshot, DEFAULT_KEYS);
  return { id, page: id, site: `site${site}.test`, label: genre, url: snapshot.url, snapshot, descriptors };
}

export function corpusOf(sites, pagesEach, genres = GENRES) {
  return genres.flatMap((genre) => sites.flatMap((site) => range(pagesEach).map((at) => exampleOf(genre, site, at))));
}

export function recipeOf(method, paper = {}) {
  return { method, paper: { ...PAPER_DEFAULTS, ...paper } };
}
