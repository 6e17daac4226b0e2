// What the content links to.
import { groupBy } from '@/lib/learn/vectors';
import type { Box } from '@/lib/snapshot';
import type { Item, Look } from '../look';
import { graded, type Cue } from './cue';

export interface Link {
  item: Item;
  /** Its place among the content's items. */
  at: number;
  address: string;
}

const MAX_LINKS = 600;

/** A key, the addresses that count, the steps of their number, and what they lead to. */
const TARGETS: [string, RegExp, number[], string][] = [
  ['mail', /^(mailto|tel):/, [1, 3], 'an email address or a phone number'],
  ['members', /memberlist|member\.php|showuser|\/(u|users?|members?|profile)[/?]/, [2, 6], 'members’ profiles'],
  [
    'threads',
    /viewtopic|showthread|showtopic|viewforum|forumdisplay|[?&;]threadid=|\/(t|threads?|topics?|forums?)\//,
    [4, 15],
    'many threads or boards',
  ],
  ['posts', /#(p|post|msg|entry|comment|issuecomment)[-_]?\d|\/post-\d|[?&]do=findComment/, [2, 6], 'single posts'],
  ['products', /\/(products?|p|item|dp)\//, [4, 15], 'many products'],
  ['files', /\.(pdf|docx?|xlsx?)($|[?#])/i, [3, 8, 20], 'many documents'],
  ['doi', /doi\.org\/10\./, [1, 5], 'scholarly papers'],
  ['entries', /\/(wiki|w|item)\/./, [8, 30], 'many entries'],
  ['calendar', /\.ics\b|\bical\b|calendar\/(render|event)/i, [1], 'an entry for a calendar'],
  ['route', /google\.\w+\/maps|maps\.(google|app)|goo\.gl\/maps/, [1, 4], 'a map'],
  ['installer', /\.(exe|msi|dmg|apk|deb|jar|zip|tar\.gz|whl)($|\?)/, [1], 'a download'],
  ['anchors', /^#./, [5, 15], 'its own sections'],
  ['vcard', /vcard|\.vcf/i, [1], 'a contact card'],
];

export function linksIn({ snapshot: { elements } }: Look, content: Item[]): Link[] {
  const addresses: (string | undefined)[] = [];
  for (const { tag, parent, attributes } of elements) addresses.push(tag === 'A' ? attributes.href : addresses[parent]);
  const links = content.map((item, at) => ({ item, at, address: addresses[item.element] ?? '' }));
  return links.filter(({ address }) => address).slice(0, MAX_LINKS);
}

export function targetCues({ snapshot: { elements }, boxes }: Look, links: Link[]): Cue[] {
  const distinct = Array.from(groupBy(links, ({ address }) => address).values(), ([first]) => first);
  const maps = boxes.filter(
    (box, at): box is Box =>
      !!box && elements[at].tag === 'IFRAME' && /maps|openstreetmap/.test(elements[at].attributes.src ?? ''),
  );
  const threads = new Set(
    distinct.flatMap(({ address }) => /(?:[?&;]t=|threads\/|topic[/=]|\/t\/)([^/&#]+)/.exec(address)?.[1] ?? []),
  );
  return [
    ...TARGETS.flatMap(([key, pattern, steps, what]) => {
      const own = distinct.filter(({ address }) => pattern.test(address)).map(({ item }) => item.box);
      return graded(key, own.length, steps, { says: `the content links to ${what}`, boxes: own });
    }),
    ...graded('other threads', threads.size, [6, 14], { says: 'the content links to many threads or boards' }),
    ...graded('map', maps.length, [1], { says: 'the page shows a map', boxes: maps }),
  ];
}
