// Who wrote the page's text.
import type { Passage } from '../content/passages';
import { dateFinder } from '../dates';
import { branchOf, closest, type PageNode } from '../node';
import { textIn } from '../tree';
import { isA } from './declared';
import { CREDIT, looksLikePerson, namesIn } from './names';
import { WORK, type FieldPage } from './page';

const META = 'dc.creator parsely-author sailthru.author author article:author dcterms.creator cxenseparse:author byl';
const OTHER_CREDIT =
  /(photo|image|reviewed|checked|edited|sponsored|powered|presented|sort|illustration|foto|inspired|design|liked|issued)\w*\s+(by|von|par|por)[\s:]*$/i;
const AUTHOR_NAME = /author(?!i[sz])|by-?line|writer|autor|auteur|\bfn\b|contributor/i;
const AUTHOR_ADDRESS = /\/(authors?|autor(en|es)?|auteurs?|by|writers?|contributors?|staff)\/./i;
const COMPANY = /\b(inc|ltd|llc|gmbh|corporation)\b/i;

export function authorsOf(page: FieldPage): string[] {
  const { declared, byline, isText } = page;
  const cited = declared.meta('citation_author').map((name) => name.replace(/^([^,]+), ([^,]+)$/, '$2 $1'));
  if (cited.length > 0) return [...new Set(cited)];

  const claims = claimsOf(page);
  const shown = (passages: Passage[]): string[] | undefined => {
    for (const passage of isText ? passages : []) {
      const names = creditedIn(passage, page);
      if (names.length === 0) continue;
      // Each of several authors may have a line of their own.
      const from = page.passages.indexOf(passage);
      const peers = page.passages.slice(from + 1, from + 30).filter(({ holder }) => isPeer(holder, passage.holder));
      return [...new Set([...names, ...peers.flatMap((peer) => creditedIn(peer, page).filter(looksLikePerson))])];
    }
    return undefined;
  };
  const credited = shown(byline.top);
  const standsIn = (passages: Passage[]) => (names: string[]) =>
    passages.some(({ text }) => text.length < 600 && text.includes(names[0]));
  // A site that declares one name and shows another has often left an account's name in its template.
  const confirmed = claims.find(standsIn(byline.top)) ?? (credited ? undefined : claims.find(standsIn(page.passages)));
  if (confirmed && credited && credited.length > confirmed.length && credited.includes(confirmed[0])) return credited;
  return confirmed ?? credited ?? (isText ? (uncreditedName(page) ?? claims[0] ?? shown(byline.end)) : undefined) ?? [];
}

/** The lists of names that the page declares, the most trusted first. */
function claimsOf({ declared, snapshot, isText, byline }: FieldPage): string[][] {
  const works = declared.ofType(WORK).concat(isText ? declared.ofType(/Page$/) : []);
  const site = [
    ...declared.meta('og:site_name application-name'),
    ...(URL.parse(snapshot.url)?.hostname.split('.') ?? []),
  ].map(bare);
  // A blog may bear its author's name, but a newspaper's name is no author's.
  const mayBeBlog = declared.ofType(/^News/).length === 0;
  const signs = (name: string): boolean => looksLikePerson(name) && byline.top.some(({ text }) => text.includes(name));
  const isAuthor = (name: string): boolean =>
    !COMPANY.test(name) && (!site.includes(bare(name)) || (mayBeBlog && signs(name)));
  const ofWorks = works.map((work) => {
    const people = declared.thingsIn(work, 'author').filter((author) => isA(author, /^Person$/i));
    const names = (
      people.length > 0 ? people.flatMap((one) => declared.textsIn(one, 'name')) : declared.textsIn(work, 'author')
    ).flatMap(namesIn);
    return people.length > 0 && mayBeBlog ? names : names.filter(isAuthor);
  });
  const tags = isText
    ? [declared.meta(META), declared.meta('twitter:label1')[0] === 'Written by' ? declared.meta('twitter:data1') : []]
    : [];
  return [...ofWorks, ...tags.map((texts) => texts.flatMap(namesIn).filter(isAuthor))]
    .map((names) => [...new Set(names)])
    .filter(({ length }) => length > 0);
}

/** The names after "By", those that link to an author's page, or one that the markup calls an author. */
function creditedIn(passage: Passage, { passages, tree, kept }: FieldPage): string[] {
  const { text, spans, words } = passage;
  const credit = CREDIT.exec(text);
  const lead = credit ? text.slice(0, credit.index + credit[0].length) : '';
  if (OTHER_CREDIT.test(lead) || OTHER_CREDIT.test(passages[passages.indexOf(passage) - 1]?.text.slice(-30) ?? ''))
    return [];
  // The text itself says "by" too: "sorted by Type".
  const isOfText = kept.has(passage) || passage.holder.tag === 'LI';
  const isByline = credit?.index === 0 || (words.length <= 20 && /\d{4}|^(writ|post|publ)/i.test(text));
  if (isOfText && !isByline && (credit || words.length > 12)) return [];
  const links = new Set(spans.flatMap(({ node }) => (node.chars > 1 && closest(node, 4, leadsToAuthor)) || []));
  const linked = [...links].flatMap((link) => namesIn(textIn(tree, link)));
  if (credit && linked.length < 2) {
    const rest = text.slice(lead.length) || (passages[passages.indexOf(passage) + 1]?.text ?? '');
    // An element of its own shows where the name ends.
    const marked = spans.find(({ node }) => node.chars > 2 && rest.startsWith(node.text.trim()))?.node.text.trim();
    const names = namesIn(marked && !/^\s*(,|&|(and|und|et|y)\b)/.test(rest.slice(marked.length)) ? marked : rest);
    if (names.length > 0 && (/^(\P{Ll}|the \p{Lu})/u.test(names[0]) || (marked && !/\s/.test(marked)))) return names;
  }
  if (linked.length > 0) return linked;
  const isNamed = (outer: PageNode): boolean => outer.chars < 200 && AUTHOR_NAME.test(outer.names.text);
  return spans
    .flatMap(({ node }) => {
      const holder = node.chars > 1 ? closest(node, 4, isNamed) : undefined;
      const names = holder ? namesIn(node.text.replace(/^.{0,20}\d{4}\s*[·|•]/, '')) : [];
      const isAlone = holder?.chars === node.chars && names[0] === node.text.trim() && !/date/i.test(holder.names.text);
      return names.filter((name) => looksLikePerson(name) || (isAlone && !/\s\p{Ll}/u.test(name)));
    })
    .slice(0, spans.length > 6 ? undefined : 3)
    .filter((name, at) => at === 0 || looksLikePerson(name));
}

function isPeer(a: PageNode, b: PageNode): boolean {
  return a.depth === b.depth && a.names === b.names && a.tag === b.tag && a.depth - branchOf(a, b).depth <= 3;
}

function leadsToAuthor({ tag, attributes: { rel = '', href = '' } }: PageNode): boolean {
  return tag === 'A' && (rel.includes('author') || AUTHOR_ADDRESS.test(href));
}

/** A bare name under the headline, with a portrait, a biography, or the date on its line. */
function uncreditedName({ byline, passages, tree, language, pageType }: FieldPage): string[] | undefined {
  for (const { spans, text, holder } of pageType === 'article' ? byline.top.slice(0, 10) : []) {
    for (const { node } of spans) {
      const name = node.text
        .trim()
        .replace(/[|·•,]$/, '')
        .trimEnd();
      if (name.length > 40 || !looksLikePerson(name) || namesIn(name).length === 0) continue;
      if (/\/(categor|tag|topic)/.test(node.parent!.attributes.href ?? '') || /^H[12]$/.test(holder.tag)) continue;
      const hasBiography = passages.some(
        (other) => other.text.startsWith(`${name} is `) || other.text.startsWith(`${name} has `),
      );
      const hasPortrait = tree.nodes
        .slice(Math.max(node.order - 15, 0), node.order)
        .some(({ attributes }) => attributes.alt?.includes(name));
      const hasDate = text.length < name.length + 50 && /\d{4}/.test(dateFinder(language)(text) ?? '') && !node.inLink;
      if (hasBiography || hasPortrait || hasDate) return [name];
    }
  }
  return undefined;
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
