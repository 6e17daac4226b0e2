// Yi, Liu and Li, "Eliminating Noisy Information in Web Pages for Data Mining".
import { countBy, groupBy, mean, normalisedEntropy, sum } from '@/lib/learn/vectors';
import { wordsIn } from './content/words';
import { hasContent } from './node';
import type { PageNode } from './node';
import { TEXT } from './tags';
import type { PageTree } from './tree';
import { isPlain } from './units';

/** One place in a site's pages. */
export interface ElementNode {
  /** The node that stands here, in each page that has one. */
  members: { page: number; node: PageNode }[];
  parent: ElementNode | null;
  /** From 0, where all pages show the same thing in the same way, to 1. */
  importance: number;
  /** Whether it and all below it are unimportant. */
  noisy: boolean;
}

/** How much of a node's importance comes from below it, raised to the number of its styles. */
const ATTENUATION = 0.9;
const NOISE = 0.3;
const STATE = /active|current|selected|open|\d/i;

/** Merges the pages into one tree, listed parents first. Children are matched across styles, so one extra child parts nothing. */
export function styleTreeOf(pages: PageTree[]): ElementNode[] {
  const elementOf = (members: ElementNode['members'], parent: ElementNode | null): ElementNode => ({
    members,
    parent,
    importance: 1,
    noisy: false,
  });
  const elements = [
    elementOf(
      pages.map(({ root }, page) => ({ page, node: root })),
      null,
    ),
  ];
  /** For each member of an inner node, its children: its style. */
  const styles = new Map<ElementNode, ElementNode[][]>();
  for (const element of elements) {
    if (element.members.length < 2 || element.members.every(({ node }) => isPlain(node))) continue;
    const children = new Map<string, ElementNode>();
    const styleOf = ({ page, node }: ElementNode['members'][number]): ElementNode[] =>
      keyedChildren(node).map(([key, child]) => {
        if (!children.has(key)) children.set(key, elements[elements.push(elementOf([], element)) - 1]);
        children.get(key)!.members.push({ page, node: child });
        return children.get(key)!;
      });
    styles.set(element, element.members.map(styleOf));
  }

  const numbers = new Map(elements.map((element, at) => [element, at]));
  for (const element of elements.toReversed()) {
    const own = styles.get(element);
    if (element.members.length < 2) continue;
    const kinds = own && [...groupBy(own, (style) => style.map((child) => numbers.get(child)).join()).values()];
    element.importance = kinds ? innerImportance(kinds) : leafImportance(element, pages);
    element.noisy = element.importance <= NOISE && (own ?? []).every(isMostlyNoise(element));
  }
  return elements;
}

/** A page's style is noise when nine tenths of its text is. A clock or a greeting does not make a header content. */
function isMostlyNoise({ members }: ElementNode): (style: ElementNode[], at: number) => boolean {
  return (style, at) => {
    const { page, node } = members[at];
    const kept = style
      .filter(({ noisy }) => !noisy)
      .map((child) => child.members.find((member) => member.page === page)!);
    return sum(kept.map((member) => member.node.chars)) <= node.chars / 10;
  };
}

/** A child is known by its tag, its name and how many like it came before. Names that mark a state or a page are left out. */
function keyedChildren({ children }: PageNode): [string, PageNode][] {
  const seen = new Map<string, number>();
  return children.filter(hasContent).map((child) => {
    const names = /^(HTML|BODY|LI)$/.test(child.tag)
      ? []
      : [child.attributes.id, ...(child.attributes.class?.split(/\s+/) ?? [])];
    const kind = `${child.tag} ${names.find((name) => name && !STATE.test(name)) ?? ''}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return [`${kind} ${seen.get(kind)}`, child];
  });
}

/** The entropy of its styles, blended with the mean importance of what they hold. `kinds` groups the pages by style. */
function innerImportance(kinds: ElementNode[][][]): number {
  const counts = kinds.map(({ length }) => length);
  const pages = sum(counts);
  const below =
    sum(
      kinds.map(([style], at) => (counts[at] * sum(style.map(({ importance }) => importance))) / (style.length || 1)),
    ) / pages;
  const fromBelow = ATTENUATION ** kinds.length;
  return (1 - fromBelow) * normalisedEntropy(counts, pages) + fromBelow * below;
}

/** A word or a picture that all pages have here has an entropy of 1, and so says nothing. */
function leafImportance({ members }: ElementNode, pages: PageTree[]): number {
  const features = members.flatMap(({ page, node }) =>
    pages[page].nodes.slice(node.order, node.end).flatMap((inner) => featuresOf(inner).map((name) => ({ name, page }))),
  );
  const entropies = [...groupBy(features, ({ name }) => name).values()].map((uses) =>
    normalisedEntropy([...countBy(uses, ({ page }) => page).values()], members.length),
  );
  return entropies.length > 0 ? 1 - mean(entropies) : 0;
}

function featuresOf({ tag, text, attributes: { src } }: PageNode): string[] {
  return tag === TEXT ? wordsIn(text).map(String) : src ? [src.split('?')[0]] : [];
}

/** The largest noisy nodes that at least `leastPages` pages have. */
export function sharedNodes(elements: ElementNode[], leastPages: number): ElementNode[] {
  const covered = new Set<ElementNode | null>();
  return elements.filter((element) => {
    const isInside = covered.has(element.parent);
    const isShared = element.noisy && element.members.length >= leastPages;
    if (isInside || isShared) covered.add(element);
    return isShared && !isInside;
  });
}
