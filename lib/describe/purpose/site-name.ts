// Where the title has the site's name. A front page usually leads with it, and an inner page ends with it.
import { TITLE_BREAK } from '@/lib/snapshot';
import { parse } from 'tldts';
import { bare, type Look } from '../look';
import type { Cue } from './cue';

const MIN_NAME_LETTERS = 3;

export function siteNameCues({ snapshot, items, headline }: Look): Cue[] {
  const parts = snapshot.title.split(TITLE_BREAK).map(bare).filter(Boolean);
  if (parts.length === 0) return [{ key: 'no title' }];
  const names = [
    snapshot.meta.find(({ name }) => name === 'og:site_name')?.content ?? '',
    parse(snapshot.url).domainWithoutSuffix ?? '',
  ]
    .map(bare)
    .filter(({ length }) => length >= MIN_NAME_LETTERS);
  const owner = bare(items.findLast(({ text }) => text.length < 200 && /©|copyright/i.test(text))?.text ?? '');
  const isSite = (part: string): boolean =>
    names.some((name) => part.startsWith(name) || name.startsWith(part)) || owner.includes(part);
  const [leads, ends] = [isSite(parts[0]), isSite(parts.at(-1)!)];
  const place = parts.length === 1 ? (leads ? 'alone' : 'absent') : ends ? 'last' : leads ? 'first' : 'elsewhere';
  const repeats = parts.length > 1 && !leads && bare(headline?.text ?? '') === parts[0];
  return [
    { key: `site name ${place}`, ...(place === 'first' && { says: 'the title starts with the site’s name' }) },
    { key: `title parts ${Math.min(parts.length, 3)}` },
    ...(repeats ? [{ key: 'headline leads title' }] : []),
  ];
}
