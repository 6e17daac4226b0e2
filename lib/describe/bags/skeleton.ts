// The template descriptor: the containers of a page's content, without any that come and go with what was written in it.
import type { PageElement } from '@/lib/snapshot';
import type { Look } from '../look';
import type { Tokeniser } from './bag';

/** Beside paragraphs, these are the author's choice, and not the template's. */
const WRITING = new Set('P H2 H3 H4 H5 H6 UL OL DL TABLE BLOCKQUOTE PRE FIGURE IMG HR'.split(' '));
/** What publishing software calls the container that it pours an author's text into. */
const TEXT_CONTAINER =
  /(^|\s)((entry|post|article)[-_]+(content|body)|mw-parser-output|markdown-body|prose|rte)(\s|$)/i;
/** Parts that a template leaves out when it has nothing to put in them. */
const OPTIONAL = /(^|[\s_-])(comments?|respond|reviews?|pagination|pager|toc|tags-links)([\s_-]|$)/i;
/** With fewer paragraphs, a container may be a form or a table with a note above it. */
const WHOLE_TEXT_PARAGRAPHS = 3;
const WEIGHT = { ancestor: 48, outermost: 32, decay: 0.9, byArea: 0.3, plainWriting: 0.5 };

/** Each kind of container counts once, however often it repeats. Large ones near the headline count most. */
export const skeleton: Tokeniser = (look, emit) => {
  const { elements } = look.snapshot;
  const weights = new Map<string, number>();
  const containers = containersOf(look);
  const areaOf = (index: number): number => look.boxes[index]!.width * look.boxes[index]!.height;
  const largest = containers.reduce((most, { index, distance }) => Math.max(most, distance && areaOf(index)), 1);
  for (const { index, distance } of containers) {
    const element = elements[index];
    const ofPlace =
      distance === 0
        ? WEIGHT.ancestor
        : WEIGHT.outermost * WEIGHT.decay ** (distance - 1) * (areaOf(index) / largest) ** WEIGHT.byArea;
    const weight = ofPlace * (WRITING.has(element.tag) && !element.attributes.class ? WEIGHT.plainWriting : 1);
    const add = (token: string, share: number): unknown =>
      weights.set(token, Math.max(weights.get(token) ?? 0, share * weight));
    const place = `${elements[element.parent].tag} > ${element.tag}`;
    const names = namesOf(element);
    add(place, 1 / 2);
    // Names that mark a state or a variant differ from page to page, so all of an element's names share one weight.
    for (const name of names) add(`${place}.${name}`, 1 / names.length);
  }
  for (const [token, weight] of weights) for (let count = 0; count < Math.round(weight); count++) emit(token);
};

/** Publishing software often names the template here. */
export const bodyClasses: Tokeniser = ({ snapshot }, emit) => {
  const body = snapshot.elements.find(({ tag }) => tag === 'BODY');
  for (const name of body ? classesOf(body) : []) emit(`BODY.${name}`);
};

/** `distance` is 0 for the headline's ancestors, 1 for their children, and so on. */
function containersOf(look: Look): { index: number; distance: number }[] {
  const { snapshot, boxes, items, headline } = look;
  const { elements } = snapshot;
  const holdsContent = new Uint8Array(elements.length);
  for (const { element, main } of items)
    for (let at = element; main && at >= 0 && !holdsContent[at]; at = elements[at].parent) holdsContent[at] = 1;
  const spine = new Set<number>();
  for (let at = headline?.element ?? -1; at >= 0; at = elements[at].parent) spine.add(at);
  const holdsTitle = (index: number): boolean => headline?.role === 'title' && spine.has(index);
  const isWritten = writingTest(elements, holdsContent, holdsTitle);

  const containers: { index: number; distance: number }[] = [];
  const distances = new Map([[0, 0]]);
  elements.forEach(({ tag, parent, attributes, layout }, index) => {
    const outer = distances.get(parent);
    if (outer === undefined) return;
    // A menu or a sidebar within the content, such as the links to the next post, counts without its parts.
    const isBeside = /^(NAV|ASIDE)$/.test(tag) && /^(MAIN|ARTICLE)$/.test(elements[parent].tag) && holdsContent[parent];
    if (!holdsContent[index] && !isBeside) return;
    const isOptional = OPTIONAL.test(
      `${attributes.id ?? ''} ${isBeside ? attributes.class : attributes.class?.split(' ')[0]}`,
    );
    if (!holdsTitle(index) && (isOptional || isWritten(index))) return;
    const distance = spine.has(index) && tag !== 'H1' ? 0 : outer + 1;
    distances.set(index, distance);
    if (boxes[index] && layout!.style.display !== 'inline' && parent > 0) containers.push({ index, distance });
  });
  return containers;
}

/**
 * Tells the children that an author wrote. Those of a container of paragraphs all are. Where that container also holds the
 * title, or little text, the template's parts may stand around the text, and only what lies within the text is.
 */
function writingTest(
  elements: PageElement[],
  holdsContent: Uint8Array,
  holdsTitle: (index: number) => boolean,
): (index: number) => boolean {
  const texts = new Map<number, { first: number; last: number; paragraphs: number }>();
  elements.forEach(({ tag, parent, attributes }, index) => {
    if (!holdsContent[index] || !WRITING.has(tag)) return;
    const { first = index, paragraphs = 0 } = texts.get(parent) ?? {};
    // A lone paragraph with a class may be a byline or a price.
    texts.set(parent, { first, last: index, paragraphs: paragraphs + (tag !== 'P' ? 0 : attributes.class ? 0.5 : 1) });
  });
  return (index) => {
    const { parent } = elements[index];
    const { tag, attributes } = elements[parent];
    // Generators of manuals wrap each part of a text in a section with an id and no class.
    if (TEXT_CONTAINER.test(attributes.class ?? '') || (tag === 'SECTION' && attributes.id && !attributes.class))
      return true;
    const text = texts.get(parent);
    if (!text || text.paragraphs < 1) return false;
    return (
      (text.paragraphs >= WHOLE_TEXT_PARAGRAPHS && !holdsTitle(parent)) || (index >= text.first && index <= text.last)
    );
  };
}

/** Without their digits, which differ from one record to the next. */
function classesOf({ attributes }: PageElement): string[] {
  return [...new Set(attributes.class?.replace(/\d+/g, '').match(/\S+/g))];
}

/** Where it has no class, its look stands in. */
function namesOf(element: PageElement): string[] {
  const names = classesOf(element);
  const { style, box } = element.layout!;
  return names.length > 0 ? names : [`${style.display} ${style.borderWidths[0]} ${Math.round(box.width / 100)}`];
}
