// What a page calls itself: in its title, its headline, its place in the site and its address.
import { TITLE_BREAK, type Box, type Snapshot } from '@/lib/snapshot';
import { nameWords } from '../bags/words';
import type { Look } from '../look';
import { graded, quoted } from './cue';
import type { Cue, CueFinder } from './cue';
import { declaredCues } from './declared';
import { isPageName, mentionsIn, wordCount } from './phrases';
import { breadcrumbsOf, currentLinkOf } from './place';
import { queryCues } from './query';
import { siteNameCues } from './site-name';
import { troubleCues } from './trouble';

/** A name has at most this many words beside the phrase, as in “Contact our sales team”. */
const SPARE_WORDS = 3;
const OPENING_HEADINGS = 3;
const OPENING_ITEMS = 40;

/** The path of a front page: nothing, a language, or the name of a default file. */
const FRONT_PATH = /^\/([a-z]{2}([-_/][a-z]{2})?\/?)?((index|default|home|homepage|main)(\.\w+|\/)?)?$/i;

export const naming: CueFinder = (look) => [
  ...titleCues(look.snapshot),
  ...siteNameCues(look),
  ...headingCues(look),
  ...placeCues(look),
  ...addressCues(look.snapshot),
  ...queryCues(look),
  ...declaredCues(look),
  ...troubleCues(look),
];

/** `named` gathers the places that name one concept, so that each place need not be learned apart. */
function namesIn(place: string, text: string, says: string, boxes: Box[] = []): Cue[] {
  return mentionsIn(text).flatMap(({ concept, phrase }) => {
    if (!isPageName(concept)) return [{ key: `${place} has ${concept}`, says, boxes }];
    const isName = wordCount(text) - wordCount(phrase) <= SPARE_WORDS;
    const keys = isName ? [`${place} is ${concept}`, `named ${concept}`] : [];
    const whole = wordCount(text) <= wordCount(phrase) ? [`${place} is only ${concept}`] : [];
    return [...keys, ...whole, `${place} has ${concept}`].map((key) => ({ key, says, boxes }));
  });
}

/** The site's own name, such as “Ideal Home”, says nothing of what the page is. */
function titleCues({ title, meta }: Snapshot): Cue[] {
  const site = meta.find(({ name }) => name === 'og:site_name')?.content.trim();
  if (title === site) return [{ key: 'title is the site', says: 'the title is only the site’s name' }];
  const parts = title.split(TITLE_BREAK).filter((part) => part !== site);
  return parts.flatMap((part) => namesIn('title', part, `the title says ${quoted(part)}`));
}

/** A site's name often takes the main heading, so the next few headings are read too. */
function headingCues({ items, headline }: Look): Cue[] {
  const headings = items
    .filter(({ main, text }) => main && text)
    .slice(0, OPENING_ITEMS)
    .filter((item) => item !== headline && /^(title|heading)$/.test(item.role));
  return [
    ...(headline
      ? namesIn('headline', headline.text.slice(0, 300), `the heading says ${quoted(headline.text)}`, [headline.box])
      : []),
    ...headings
      .slice(0, OPENING_HEADINGS)
      .flatMap(({ text, box }) =>
        namesIn('heading', text.slice(0, 300), `a lesser heading says ${quoted(text)}`, [box]),
      )
      .filter(({ key }) => !key.startsWith('named')),
  ];
}

function placeCues(look: Look): Cue[] {
  const [steps, current] = [breadcrumbsOf(look), currentLinkOf(look)];
  const inTrail = steps.flatMap(({ text, box }, at) =>
    namesIn(at === steps.length - 1 ? 'trail end' : 'trail', text, `the breadcrumbs say ${quoted(text)}`, [box]),
  );
  const inMenu = current ? namesIn('menu', current.text, `the menu marks ${quoted(current.text)}`, [current.box]) : [];
  const named = [...inTrail, ...inMenu].filter(({ key }) => !key.startsWith('named'));
  return [...named, ...graded('trail', steps.length, [1, 2, 3])];
}

function addressCues({ url: address }: Snapshot): Cue[] {
  const url = URL.parse(address);
  if (!url?.hostname) return [];
  // An app that is built by script keeps its path after the `#`.
  const path = url.pathname + (/^#!?\/([^?]*)/.exec(url.hash)?.[1] ?? '');
  const steps = [
    ...new URLSearchParams(
      path
        .replace(/\.\w{2,5}$/, '')
        .replace(/[&=]/g, '-')
        .replaceAll('/', '&'),
    ).keys(),
  ];
  const inPart = (place: string, part: string): Cue[] => {
    const words = [...nameWords(part), ...(part.match(/^[45]0\d$/) ?? [])].join(' ');
    return namesIn(place, words, `the address has ${quoted(part)}`).filter(({ key }) => !key.endsWith(' home'));
  };
  const query = [...url.searchParams].filter(([key]) =>
    /^(action|do|act|mode|route|page|view|task|op|title|controller|type)$/i.test(key),
  );
  const isFront =
    FRONT_PATH.test(path) &&
    [...url.searchParams.keys()].every((key) => /^(utm_|srsltid|lang|hl$|ref$)|clid$/.test(key));
  return [
    isFront ? { key: 'front address', says: 'the address is the site’s root' } : { key: 'inner address' },
    ...steps.flatMap((step, at) =>
      inPart(at === steps.length - 1 ? 'path end' : 'folder', step).filter(
        ({ key }) => at === steps.length - 1 || !key.startsWith('named'),
      ),
    ),
    ...query.flatMap(([, value]) => inPart('path end', value)),
    ...url.hostname
      .split('.')
      .slice(0, -2)
      .flatMap((label) => inPart('subdomain', label).filter(({ key }) => !key.startsWith('named'))),
    ...(/^\/(@|~|u\/)[^/]+\/?$/.test(path) ? [{ key: 'folder is profile', says: 'the address names an account' }] : []),
    ...(/\d{3}|[\da-f]{12}/.test(steps.at(-1) ?? '') || /id=\w|[?&][pt]=\d/i.test(url.search)
      ? [{ key: 'numbered' }]
      : []),
    ...(wordCount(steps.at(-1) ?? '') >= 5 ? [{ key: 'long slug', says: 'the address spells out a headline' }] : []),
    ...(/\/(19|20)\d\d\/\d\d?\/./.test(path) ? [{ key: 'dated path', says: 'the address has a date in it' }] : []),
    ...(/\/page\/\d|[?&](paged?|start|offset)=\d/.test(address)
      ? [{ key: 'paged', says: 'the address has a page number' }]
      : []),
  ];
}
