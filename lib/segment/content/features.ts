import { hintFeatures, share } from '../features';
import type { FeatureTable } from '../features';
import { branchOf, type PageNode } from '../node';
import { HEADING } from '../tags';
import type { PageTree } from '../tree';
import { CUES } from './cues';
import type { PageFacts } from './page-facts';
import type { Passage } from './passages';
import { SCALES } from './sections';
import type { ContentSection } from './sections';
import { among } from './words';

interface Subject extends Passage {
  at: number;
  first: PageNode;
  /** The tags around it, as bits of `ENCLOSING`. */
  inside: number;
  sections: ContentSection[];
  page: PageFacts;
  signs: Signs;
  before: Passage | undefined;
  after: Passage | undefined;
}

type Signs = Record<'punctuation' | 'capitals' | 'digits', number>;

const ENCLOSING =
  'MAIN ARTICLE NAV HEADER FOOTER ASIDE FORM LI TABLE FIGURE BLOCKQUOTE PRE BUTTON NOSCRIPT DETAILS'.split(' ');
const charsWhere = ({ spans }: Passage, test: (node: PageNode) => boolean): number =>
  spans.reduce((sum, { node }) => sum + (test(node) ? node.chars : 0), 0);

function sectionFeatures(scale: number): FeatureTable<Subject> {
  const of = (measure: (section: ContentSection, subject: Subject) => number | boolean) => (subject: Subject) =>
    measure(subject.sections[scale], subject);
  const name = SCALES[scale];
  return {
    [`${name}.charShare`]: of(({ node }, { page }) => share(node.chars, page.root.chars)),
    [`${name}.linkDensity`]: of(({ node }) => share(node.linkChars, node.chars)),
    [`${name}.passageLength`]: of(({ node, from, to }) => node.chars / (to - from)),
    [`${name}.place`]: of(({ from, to }, { at }) => (at - from) / (to - from)),
    [`${name}.fromHeadline`]: of(({ from, to }, { page }) =>
      page.headline < from ? from - page.headline : Math.min(to - 1 - page.headline, 0),
    ),
    [`${name}.alike`]: of(({ alike }) => alike),
    [`${name}.images`]: of(({ node }) => share(node.images, node.chars)),
    [`${name}.fields`]: of(({ node }) => share(node.fields, node.chars)),
  };
}

function cueFeatures(name: string, cue: number): FeatureTable<Subject> {
  const [small, medium] = [SCALES.indexOf('small'), SCALES.indexOf('medium')];
  return {
    [`cue.${name}`]: ({ page, at }) => page.cueShare(cue, at, at + 1),
    [`cue.${name}.small`]: ({ page, sections }) => page.cueShare(cue, sections[small].from, sections[small].to),
    [`cue.${name}.medium`]: ({ page, sections }) => page.cueShare(cue, sections[medium].from, sections[medium].to),
    [`cue.${name}.sinceHeadline`]: ({ page, at }) => page.cueShare(cue, page.headline + 1, at) * (at - page.headline),
  };
}

function isEmphasised({ parent }: PageNode): boolean {
  return parent?.tag === 'EM' || parent?.tag === 'I' || parent?.tag === 'STRONG' || parent?.tag === 'B';
}

/** How far up from a holder another passage is met. */
function levelsBetween(holder: PageNode, other: Passage | undefined): number {
  return other ? holder.depth - branchOf(holder, other.holder).depth : -1;
}

function signsIn(text: string): Signs {
  const lower = text.toLowerCase();
  const signs = { punctuation: 0, capitals: 0, digits: 0 };
  // Were `lower` read only inside the loop, V8 might move its making there too, and make it anew for each sign.
  const length = Math.min(text.length, lower.length);
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code !== lower.charCodeAt(at)) signs.capitals++;
    else if (code >= 48 && code <= 57) signs.digits++;
    else if ((code < 60 || code >= 0x3001) && '.,;:、。，'.includes(text[at])) signs.punctuation++;
  }
  return signs;
}

/** None reads a box, since the training pages lack their style sheets and so are laid out unlike live pages. */
const FEATURES: FeatureTable<Subject> = {
  words: ({ words }) => words.length,
  linkDensity: (passage) =>
    share(
      charsWhere(passage, ({ inLink }) => inLink),
      passage.text.length,
    ),
  hidden: ({ spans }) => spans.every(({ node }) => node.chars === 0 || !node.seen),
  runs: ({ spans }) => spans.length,
  endsSentence: ({ text }) => /[.!?。]["”)]?$/.test(text.slice(-2)),
  trailsOff: ({ text }) => /(…|\.\.\.)\]?$/.test(text.slice(-4)),
  endsInColon: ({ text }) => /[:：]$/.test(text.slice(-1)),
  punctuation: ({ signs, words }) => share(signs.punctuation, words.length),
  capitals: ({ signs, words }) => share(signs.capitals, words.length),
  digits: ({ signs, text }) => share(signs.digits, text.length),
  emphasis: (passage) => share(charsWhere(passage, isEmphasised), passage.text.length),
  endsInLink: ({ spans }) => spans.findLast(({ node }) => node.chars > 1)?.node.inLink ?? false,
  besidePicture: ({ holder }) => (holder.parent?.images ? share(holder.chars, holder.parent.chars) : 0),
  wordsBefore: ({ before }) => before?.words.length ?? 0,
  wordsAfter: ({ after }) => after?.words.length ?? 0,
  levelsFromLast: ({ holder, before }) => levelsBetween(holder, before),
  levelsToNext: ({ holder, after }) => levelsBetween(holder, after),
  price: ({ text, signs }) => signs.digits > 0 && /\p{Sc}/u.test(text),
  heading: ({ holder }) => (HEADING.test(holder.tag) ? Number(holder.tag[1]) : 7),
  paragraph: ({ holder }) => holder.tag === 'P',
  depth: ({ holder }) => holder.depth,
  textBefore: ({ first, page }) => share(first.charsBefore, page.root.chars),
  charsAfter: ({ first, page }) => page.root.chars - first.charsBefore,
  afterHeadline: ({ at, page }) => at - page.headline,
  charsAfterHeadline: ({ first, page }) => first.charsBefore - page.headlineChars,
  inTitle: ({ words, page }) => among(words, page.title),
  inDescription: ({ words, page }) => among(words, page.description),
  inJsonLd: ({ words, page }) => among(words, page.structured),
  copies: ({ at, page }) => page.copies[at].count,
  isCopy: ({ at, page }) => page.copies[at].first !== at,
  pageChars: ({ page }) => page.root.chars,
  pageLinkDensity: ({ page }) => share(page.root.linkChars, page.root.chars),
  recordChars: ({ sections }) => sections[0].record?.node.chars ?? 0,
  recordCount: ({ sections }) => sections[0].record?.alike ?? 0,
  recordLinkDensity: ({ sections: [{ record }] }) => (record ? share(record.node.linkChars, record.node.chars) : -1),
  sinceHeading: ({ at, page }) => at - page.headings[at],
  underHeadline: ({ at, page }) => page.headings[at] === page.headline,
  ...Object.assign({}, ...CUES.map(cueFeatures)),
  ...Object.fromEntries(ENCLOSING.map((tag, bit) => [`in.${tag}`, ({ inside }: Subject) => (inside >> bit) & 1])),
  ...hintFeatures('in', ({ first }) => first.outerHints, [
    'navigation',
    'footer',
    'sidebar',
    'comment',
    'related',
    'byline',
    'overlay',
    'article',
  ]),
  ...Object.assign({}, ...SCALES.map((_, scale) => sectionFeatures(scale))),
};

export const PASSAGE_FEATURES = Object.keys(FEATURES);
const MEASURES = Object.values(FEATURES);

export function passageRows(
  tree: PageTree,
  passages: Passage[],
  sections: ContentSection[][],
  page: PageFacts,
): Float32Array[] {
  const inside = new Uint32Array(tree.nodes.length);
  for (const { order, parent, tag, attributes, chars } of tree.nodes) {
    const bit = ENCLOSING.indexOf(attributes.role === 'main' ? 'MAIN' : tag);
    // Some frameworks wrap the whole page in a form.
    const counts = bit >= 0 && (tag !== 'FORM' || chars < tree.root.chars / 2);
    inside[order] = inside[parent?.order ?? 0] | (counts ? 1 << bit : 0);
  }
  const subjects = passages.map(({ holder, spans, text, words }, at): Subject => {
    const first = (spans.find(({ node }) => node.chars > 0) ?? spans[0]).node;
    const [before, after, signs] = [passages[at - 1], passages[at + 1], signsIn(text)];
    // prettier-ignore
    return { holder, spans, text, words, at, first, inside: inside[first.order], sections: sections[at], page, signs, before, after };
  });
  const width = MEASURES.length;
  const table = new Float32Array(passages.length * width);
  // Column by column, so that each call goes where the last one went.
  MEASURES.forEach((measure, column) => {
    for (let at = 0; at < subjects.length; at++) table[at * width + column] = Number(measure(subjects[at]));
  });
  return passages.map((_, at) => table.subarray(at * width, (at + 1) * width));
}
