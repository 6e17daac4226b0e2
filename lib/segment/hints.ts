import type { Attributes } from '@/lib/snapshot';

/**
 * Words in tags, classes, ids and ARIA roles that hint at an element's purpose. `<nav>` and `class="nav"` give the same
 * hint, so a model trained on old markup works on new.
 */
const WORDS = {
  header: 'header masthead banner head hd hdr topbar top kopf',
  footer: 'footer contentinfo foot ft ftr bottom copyright colophon legal',
  navigation: 'nav navbar navigation navi menu menubar mainmenu mainnav topnav subnav submenu tabs megamenu',
  breadcrumb: 'breadcrumb breadcrumbs crumbs pagination pager paging toc',
  main: 'main content maincontent contents primary center middle',
  article: 'article post entry story body text prose description markdown rte richtext articlebody',
  sidebar: 'aside sidebar side complementary rail secondary left right',
  advert: 'ad ads adv advert advertisement advertising adsbygoogle adsense sponsor sponsored promo dfp leaderboard',
  form: 'form search searchbox searchform login signin signup newsletter subscribe',
  logo: 'logo brand branding',
  list: 'list links items results grid listing feed',
  item: 'item card teaser tile result product',
  module: 'section module mod widget box block panel portlet',
  wrapper: 'wrapper wrap container inner outer page row clearfix layout',
  column: 'col column columns span cell',
  picture: 'figure image img photo slider slideshow carousel gallery hero video media',
  title: 'title heading headline',
  comment: 'comment comments reply replies respond message answer review reviews',
  related: 'related recommended recommendations popular trending recent latest more similar next prev',
  social: 'share sharing social follow',
  byline: 'author byline meta date tags bio signature',
  overlay: 'dialog modal popup overlay cookie cookies consent gdpr dropdown drawer tooltip',
  action: 'button btn cta actions toolbar filter filters facet sort cart',
};

type Hint = keyof typeof WORDS;
export const HINTS = Object.keys(WORDS) as Hint[];
export const HINT = Object.fromEntries(HINTS.map((name, bit) => [name, 1 << bit])) as Record<Hint, number>;
const BY_WORD = new Map(HINTS.flatMap((name) => WORDS[name].split(' ').map((word) => [word, HINT[name]] as const)));

/** Utility classes such as `text-left` and `md:top-0` describe looks, not purpose. */
const UTILITY =
  /(?<!\S)\S*[:[]\S*|(?<!\S)-?(text|top|bottom|left|right|items|justify|align|self|border|bg|pull|float)-(\d|(center|left|right|top|bottom|middle|start|end|base|white|black|gr[ae]y|primary|secondary|xs|sm|md|lg|xl)\b)\S*/g;

/** What an element's class, id, role and itemprop say. Elements that are named alike share one. */
export interface Names {
  /** The class, id and role, as they are written. */
  text: string;
  /** In lower case. */
  words: string[];
  hints: number;
  /** The first class, without digits. */
  make: string;
}

export const NO_NAMES: Names = { text: '', words: [], hints: 0, make: '' };

export function namesIn(attributes: Attributes, known: Map<string, Names>): Names {
  const { class: classes = '', id = '', role = '', itemprop = '' } = attributes;
  const key = id || role || itemprop ? `${classes}\n${id}\n${role}\n${itemprop}` : classes;
  if (!key) return NO_NAMES;
  let names = known.get(key);
  if (names) return names;
  const all = `${classes.replace(UTILITY, '')} ${id} ${role} ${itemprop}`;
  const words = all.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()) ?? [];
  const hints = words.reduce((bits, word) => bits | (BY_WORD.get(word) ?? 0), 0);
  const make = /\S+/.exec(classes)?.[0].replace(/\d+/g, '') ?? '';
  known.set(key, (names = { text: `${classes} ${id} ${role}`, words, hints, make }));
  return names;
}

const BY_TAG = new Map([...BY_WORD].flatMap(([word, hint]) => (word === 'span' ? [] : [[word.toUpperCase(), hint]])));

export function hintsOfTag(tag: string): number {
  return BY_TAG.get(tag) ?? 0;
}
