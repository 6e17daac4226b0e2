// Which of a page's repeats are its records.
import { groupBy } from '@/lib/learn/vectors';
import { findListings } from '../listings';
import { contains, hasContent } from '../node';
import type { PageNode } from '../node';
import { largestKind, likeness, shapeOf } from '../shapes';
import { TEXT } from '../tags';
import type { Reading } from './reading';
import { joinRows } from './rows';
import { rankSeparators, runsBetween } from './separator';
import { isAfterArticle, shareOfPage, worthOf } from './worth';
import type { Repeats } from './worth';

/** This many of the subtrees with the highest fan-out are tried, since the very highest is often a menu. */
const SUBTREES = 60;
const LEAST_RECORDS = 2;
const LEAST_LIKENESS = 0.4;

/** The page's main listing, in document order. The less `chance` the page has of being a listing, the more of it that must fill. */
export function findRecords(page: Reading, chance: number): Repeats {
  const { tree, aside } = page;
  const fanOut = (node: PageNode): number => node.children.filter(hasContent).length;
  const subtrees = tree.nodes
    .filter((node) => node.children.length >= LEAST_RECORDS && node.runs >= LEAST_RECORDS && !aside[node.order])
    .map((node) => ({ node, rank: fanOut(node) * Math.sqrt(node.chars) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, SUBTREES);
  const kin = groupBy(
    tree.nodes.filter(({ tag, order, chars }) => tag !== TEXT && chars > 0 && !aside[order]),
    placeOf,
  );
  const leastShare = chance > 0.3 ? 0.06 : chance > 0.1 ? 0.12 : 0.3;
  const candidates = [
    ...findListings(tree).map((listing) => listing.map((node) => [node])),
    ...subtrees.flatMap(({ node }) => [wrapped(node, page), separated(node, page)]),
  ]
    .filter((repeats) => repeats.length >= LEAST_RECORDS && !aside[repeats[0][0].parent!.order])
    .map((repeats) => ({ repeats, worth: worthOf(repeats, page) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, SUBTREES / 4)
    .map(({ repeats }) => withKin(repeats, kin, page))
    .filter((repeats) => shareOfPage(repeats, page) >= leastShare);
  const worths = candidates.map((repeats) => worthOf(repeats, page));
  const best = Math.max(0, ...worths);
  const records = candidates[worths.indexOf(best)];
  return best > 0 && (chance > 0.3 || !isAfterArticle(records, page)) ? joinRows(records, page.tree) : [];
}

function mostAlike(repeats: Repeats, { tree }: Reading): Repeats {
  return largestKind(
    repeats.map((nodes) => ({ nodes, shape: shapeOf(nodes, tree) })),
    (first, other) => likeness(first.shape, other.shape) >= LEAST_LIKENESS,
  ).map(({ nodes }) => nodes);
}

/** Children that each wrap a record. */
function wrapped(parent: PageNode, page: Reading): Repeats {
  const children = parent.children.filter((child) => child.tag !== TEXT && child.chars > 0 && !isHeaderRow(child));
  return mostAlike(
    largestKind(children, (a, b) => a.tag === b.tag).map((child) => [child]),
    page,
  );
}

function isHeaderRow({ tag, children }: PageNode): boolean {
  return tag === 'TR' && !children.some((cell) => cell.tag === 'TD');
}

function cellsIn({ children }: PageNode): number {
  return children.filter(({ tag }) => tag === 'TD').length;
}

/** Records that no element wraps. */
function separated(parent: PageNode, page: Reading): Repeats {
  const [best] = rankSeparators(parent, [page.prices(parent), page.dates(parent), parent.images, parent.headings]);
  const runs = best ? mostAlike(runsBetween(parent, best.tag), page) : [];
  return best?.tag === 'HR' || 2 * runs.filter(({ length }) => length > 1).length > runs.length ? runs : [];
}

/** The tags that lead to a node, and how deep it is. */
function placeOf({ tag, parent, depth }: PageNode): string {
  return `${depth} ${tag} ${parent?.tag} ${parent?.parent?.tag}`;
}

/** Adds the records of the same make that stand in other rows, sections or tables, or that only differ in a few parts. */
function withKin(repeats: Repeats, kin: Map<string, PageNode[]>, page: Reading): Repeats {
  const [sample] = repeats[repeats.length >> 1];
  const parents = new Set(repeats.map(([{ parent }]) => parent));
  const shape = shapeOf(repeats[repeats.length >> 1], page.tree);
  const isAlike = (nodes: PageNode[], least: number): boolean => likeness(shape, shapeOf(nodes, page.tree)) >= least;
  if (repeats.some(({ length }) => length > 1)) {
    const others = kin.get(placeOf(sample.parent!))?.filter((other) => sameClass(other, sample.parent!)) ?? [];
    const more = others.slice(0, SUBTREES).flatMap((other) => (parents.has(other) ? [] : separated(other, page)));
    return [...repeats, ...more.filter((nodes) => isAlike(nodes, 0.6))].sort(([a], [b]) => a.order - b.order);
  }
  const own = new Set(repeats.flat());
  const isKin = (node: PageNode): boolean => {
    if (node.chars === 0 || isHeaderRow(node)) return false;
    if (
      node.tag === 'TR' &&
      parents.has(node.parent) &&
      node.links > 0 &&
      cellsIn(node) >= Math.max(3, cellsIn(sample) / 3)
    )
      return true;
    if (!sameClass(node, sample)) return false;
    const isNamed = Boolean(sample.attributes.class) && node.links > 0;
    if (parents.has(node.parent)) return isAlike([node], isNamed ? 0.1 : LEAST_LIKENESS);
    if (!sameClass(node.parent!, sample.parent!)) return isNamed && isAlike([node], 0.75);
    return isAlike([node], isNamed ? LEAST_LIKENESS : 0.75);
  };
  const more = kin.get(placeOf(sample))?.filter((node) => !own.has(node) && isKin(node)) ?? [];
  const all = [...own, ...more].sort((a, b) => a.order - b.order);
  return all.filter((node, at) => at === 0 || !contains(all[at - 1], node)).map((node) => [node]);
}

/** Whether they share half of their classes. Those with digits are left out, since they often name one record. */
function sameClass(a: PageNode, b: PageNode): boolean {
  if (a.attributes.class === b.attributes.class) return true;
  const [first, second] = [a, b].map(
    ({ attributes }) => new Set(attributes.class?.split(/\s+/).filter((name) => !/\d{2}/.test(name))),
  );
  return first.size + second.size > 0 && likeness(first, second) >= 0.5;
}
