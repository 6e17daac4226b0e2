import { TITLE_BREAK, type Snapshot } from '@/lib/snapshot';
import { HINT } from '../hints';
import { closest } from '../node';
import { HEADING } from '../tags';
import type { Passage } from './passages';
import { among, wordsIn, type Word } from './words';

const HOME = /^((https?:)?\/\/[^/]+\/?|\/|(\.\.?\/)*(index\.\w+)?)$/;
const FURNITURE = HINT.logo | HINT.footer | HINT.breadcrumb | HINT.overlay | HINT.related;
const LEAST_SCORE = 0.5;

/** The window's title, without the site's name where the page says which part that is. */
export function ownTitle({ title, meta, url }: Snapshot): string {
  const declared = (wanted: string): string => meta.find(({ name }) => name === wanted)?.content.trim() ?? '';
  const names = [declared('og:site_name'), ...(URL.parse(url)?.hostname.split('.') ?? [])].map((name) =>
    name.toLowerCase().replaceAll(' ', ''),
  );
  const [, own, last] = /^(.+)\s[-–—|·•»]\s(.+)$/.exec(title) ?? [];
  return own && names.includes(last.toLowerCase().replaceAll(' ', '')) ? own : title || declared('og:title');
}

/** The passage that the window's title repeats, or else the first `h1` that is not the site's name; -1 for none. */
export function headlineOf({ title, meta }: Snapshot, passages: Passage[]): number {
  const declared = (wanted: string): string => meta.find(({ name }) => name === wanted)?.content ?? '';
  const site = wordsIn(declared('og:site_name')).join();
  const titles = [title, declared('og:title')].flatMap((text) => {
    const parts = text
      .split(TITLE_BREAK)
      .map(wordsIn)
      .filter((words) => words.join() !== site);
    // Of several parts, the site's name is seldom the longest.
    const longest = parts.reduce((best, words) => (words.length > best.length ? words : best), []);
    return [parts.flat(), longest, ...(parts.length > 2 ? [parts.slice(0, -1).flat()] : [])].map(
      (words) => new Set(words),
    );
  });
  const likenessOf = (words: Word[]): number =>
    titles.reduce(
      (most, own) =>
        Math.max(most, Math.min(among(words, own) * words.length, own.size) / Math.max(words.length, own.size)),
      0,
    );

  let [best, most] = [-1, LEAST_SCORE];
  passages.forEach(({ holder, words, spans }, at) => {
    const isHeading = HEADING.test(holder.tag);
    if (words.length === 0 || (!isHeading && (words.length < 3 || words.length > 40))) return;
    const { node } = spans.find((span) => span.node.chars > 0) ?? spans[0];
    const likeness = likenessOf(words);
    if (!isHeading && (likeness < 0.8 || holder.tag === 'LI')) return;
    const leadsHome = closest(node, 4, ({ tag, attributes: { href } }) => tag === 'A' && href && HOME.test(href));
    const isSiteName = leadsHome || words.join() === site || /(site|menu)-?(title|name)/.test(holder.names.text);
    const score =
      likeness +
      (holder.tag === 'H1' ? 0.6 : isHeading ? 0 : -0.3) +
      (holder.seen ? 0.05 : 0) -
      (isSiteName ? 0.9 : node.outerHints & FURNITURE ? 0.12 : 0);
    if (score > most) [best, most] = [at, score];
  });
  return best;
}
