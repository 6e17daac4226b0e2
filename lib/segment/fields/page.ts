import type { ChosenContent } from '../content';
import type { Passage } from '../content/passages';
import type { Declared } from './declared';

/** What the fields are read from. */
export interface FieldPage extends ChosenContent {
  declared: Declared;
  /** A BCP 47 tag, or empty. */
  language: string;
  /** Whether it is of a type that has an author and a date of its own. On others, those are an item's or the site's. */
  isText: boolean;
  byline: Byline;
}

/** The short passages where a byline may stand: around the headline, nearest first, and after the text. */
type Byline = Record<'top' | 'end', Passage[]>;

export const TEXT_TYPE = /^(article|recipe|paper|documentation|legal|faq|job_posting|classified|forum|other)$/;

/** The types of schema.org that have an author and a date. */
export const WORK =
  /Article$|Posting$|^(Recipe|Review|Report|QAPage|Question|HowTo|Blog|CreativeWork|VideoObject|PodcastEpisode)$/;

const BYLINE = { chars: 200, before: 6, after: 14, afterEnd: 14 };
const ELSEWHERE_TAGS = /^(NAV|FORM|BLOCKQUOTE|FIGCAPTION)$/;
const ELSEWHERE_NAMES =
  /(?<![a-z])(comments?(?![a-z-]*(open|closed|count))|related|recommend|teaser|trending|popular|testimonial)/i;

export function bylineOf({ passages, headline, kept, tree }: ChosenContent): Byline {
  const isProse = (passage: Passage): boolean => kept.has(passage) && passage.text.length > BYLINE.chars;
  const start = headline >= 0 ? headline : passages.findIndex((passage) => kept.has(passage));
  if (start < 0) return { top: [], end: [] };
  const isOwn = ({ text, spans }: Passage): boolean => {
    if (text.length > BYLINE.chars) return false;
    const title = passages[start].holder;
    for (
      let node = spans[0].node.parent;
      node && !(node.order <= title.order && title.order < node.end);
      node = node.parent
    )
      if (node.chars < tree.root.chars / 2 && (ELSEWHERE_TAGS.test(node.tag) || ELSEWHERE_NAMES.test(node.names.text)))
        return false;
    return true;
  };
  const prose = passages.flatMap((passage, at) => (at > start && isProse(passage) ? at : []));
  const until = Math.min(Math.max(start + BYLINE.after, prose[0] ?? 0), prose[2] ?? Infinity, start + 4 * BYLINE.after);
  const [after, before] = [
    passages.slice(start + 1, until),
    passages.slice(Math.max(start - BYLINE.before, 0), start + Number(headline < 0)).reverse(),
  ];
  const last = passages.findLastIndex((passage) => kept.has(passage));
  return {
    top: [...after.slice(0, 6), ...before, ...after.slice(6)].filter(isOwn),
    end: passages.slice(Math.max(last - 2, until), last + BYLINE.afterEnd).filter(isOwn),
  };
}
