// A thread's posts: the repeated elements that each hold a part of the content, with a name or a date beside it.
import { sum } from '@/lib/learn/vectors';
import { documentOf } from '../content/document';
import type { Passage } from '../content/passages';
import { makeOf } from '../content/sections';
import { toText } from '../content/writers';
import { closest, contains, type PageNode } from '../node';
import type { Post } from '../types';
import type { FieldPage } from './page';
import { timeShownIn } from './times';

const MOST_LEVELS = 14;
const KINDS_TRIED = 14;
const USER_NAME =
  /author|user-?(name|link|info|details)|creator|poster|nick|member-?name|hnuser|byline|\bfn\b|\bname\b/i;
const USER_ADDRESS =
  /\/(u|users?|members?|profiles?|people|author|space-uid)[/.?-]|member(list)?\.php|[?;&=](viewprofile|showuser|profile)|\/@\w/i;
const NOT_OF_THE_POST =
  /join|regist|member since|^\W*(last (seen|active|edit)|edited|closed)|dabei seit|inscri|регистрац|注册/i;
const NO_USER =
  /^(r\/|by|from|von|par|post|posted|reply|quote|report|share|follow|author|member|profile|offline|online|op|topic author)\b|^\P{L}*$|^.$/iu;

interface Found {
  author: string | null;
  published: string | null;
  content: Passage[];
}

export function postsOf(page: FieldPage): Post[] {
  const content = [...page.kept].filter((passage) => passage !== page.passages[page.headline]);
  const total = charsOf(content);
  /** For each make of element, the nearest one around each passage of the content. */
  const kinds = new Map<string, Map<Passage, PageNode>>();
  for (const passage of content) {
    closest(passage.holder, MOST_LEVELS, (node) => {
      const make = makeOf(node);
      if (!kinds.has(make)) kinds.set(make, new Map());
      if (!kinds.get(make)!.has(passage)) kinds.get(make)!.set(passage, node);
    });
  }
  const readings = [...kinds.values()]
    .map((holders) => ({
      holders,
      coverage: charsOf([...holders.keys()]) / total,
      count: new Set(holders.values()).size,
    }))
    .filter(({ coverage, count }) => coverage > (count > 1 ? 0.1 : 0.6))
    .sort((a, b) => b.coverage * Math.min(b.count, 3) - a.coverage * Math.min(a.count, 3))
    .slice(0, 3 * KINDS_TRIED)
    .map(({ holders, coverage }) => {
      const posts = postsIn([...new Set(holders.values())], page);
      const signs = sum(posts.map(({ author, published }) => Number(!!author) + 0.7 * Number(!!published)));
      return { posts, worth: Math.sqrt(coverage) * signs * (signs / posts.length) ** 2, first: [...holders.keys()][0] };
    });
  const best = readings.reduce((most, reading) => (reading.worth > most.worth ? reading : most), readings[0]);
  if (!best?.worth) return [];

  // The opening post is often marked up unlike the replies.
  const opening = content.slice(0, content.indexOf(best.first));
  const start = page.passages.indexOf(opening[0]);
  const around = page.passages.slice(
    Math.max(Math.min(page.headline + 1, start), start - 12, 0),
    page.passages.indexOf(opening.at(-1)!) + 8,
  );
  const first =
    charsOf(opening) > 40
      ? [
          read(
            around.filter(({ holder }) => holder.order < best.first.holder.order),
            page,
          ),
        ]
      : [];
  return [...first.map((post) => ({ ...post, content: opening })), ...best.posts].map(
    ({ author, published, content }) => ({
      author,
      published,
      text: toText(documentOf(content, page.resolve)),
    }),
  );
}

/** A reply may be nested in the post that it answers. A passage belongs to the innermost. */
function postsIn(holders: PageNode[], page: FieldPage): Found[] {
  const own = new Map(holders.map((holder): [PageNode, Passage[]] => [holder, []]));
  const sorted = holders.toSorted((a, b) => a.order - b.order);
  const open: PageNode[] = [];
  let next = 0;
  for (const passage of page.passages) {
    const { node } = passage.spans[0];
    while (next < sorted.length && sorted[next].order <= node.order) open.push(sorted[next++]);
    while (open.length > 0 && !contains(open.at(-1)!, node)) open.pop();
    if (open.length > 0) own.get(open.at(-1)!)!.push(passage);
  }
  return sorted.map((holder) => read(own.get(holder)!, page));
}

const signs = new WeakMap<Passage, Omit<Found, 'content'>>();

function read(passages: Passage[], page: FieldPage): Found {
  const found: Found = { author: null, published: null, content: [] };
  let isOfEditor = false;
  for (const passage of passages) {
    if (!signs.has(passage)) signs.set(passage, signsIn(passage, page));
    const { author: name, published } = signs.get(passage)!;
    // A question may be signed first by whoever edited it last.
    const author = isOfEditor ? null : name;
    isOfEditor = !name && /^edited\b/i.test(passage.text);
    const isByline = (author && !found.author) || (published && !found.published);
    found.author ??= author;
    found.published ??= published;
    if (page.kept.has(passage) && !(isByline && passage.words.length < 12)) found.content.push(passage);
  }
  return found;
}

function signsIn(passage: Passage, { language, kept }: FieldPage): Omit<Found, 'content'> {
  const { text, spans, words, holder } = passage;
  // A quotation names the author of another post.
  if (
    words.length > (kept.has(passage) ? 12 : 30) ||
    closest(holder, 5, ({ tag, names }) => tag === 'BLOCKQUOTE' || (/quote/i.test(names.text) && tag !== 'A'))
  )
    return { author: null, published: null };
  const isUser = ({ tag, names, attributes, chars }: PageNode): boolean =>
    (chars < 60 && tag === 'DT') ||
    (chars < 60 && USER_NAME.test(`${names.text} ${attributes.itemprop}`)) ||
    USER_ADDRESS.test(attributes.href ?? '');
  const name = spans.find(
    ({ node }) => node.chars > 1 && node.chars <= 40 && !NO_USER.test(node.text.trim()) && closest(node, 4, isUser),
  );
  const isOfUser = NOT_OF_THE_POST.test(text) || (holder.tag === 'DD' && /\d/.test(text));
  return { author: name?.node.text.trim() ?? null, published: (!isOfUser && timeShownIn(passage, language)) || null };
}

function charsOf(passages: Passage[]): number {
  return sum(passages.map(({ text }) => text.length));
}
