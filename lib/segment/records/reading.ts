import { sum } from '@/lib/learn/vectors';
import type { Snapshot } from '@/lib/snapshot';
import { resolverOf } from '../content/addresses';
import type { Resolve } from '../content/addresses';
import { passagesOf, textsByNode } from '../content/passages';
import type { NodeTexts } from '../content/passages';
import { HINT } from '../hints';
import { landmarkOf } from '../landmarks';
import type { PageNode } from '../node';
import { PRICE } from '../prices';
import { TEXT } from '../tags';
import { spacedTree } from '../tree';
import type { PageTree } from '../tree';
import { dateFinder } from '../dates';
import type { DateFinder } from '../dates';

/** A page, with what finding its records asks of it again and again. */
export interface Reading {
  snapshot: Snapshot;
  tree: PageTree;
  resolve: Resolve;
  findDate: DateFinder;
  texts: NodeTexts;
  /** By a node's order: whether it is in a menu, a sidebar, a footer or the like. */
  aside: Uint8Array;
  /** How many characters stand outside those. */
  ownChars: number;
  /** How many prices and dates a node holds. */
  prices(node: PageNode): number;
  dates(node: PageNode): number;
  /** How many characters of prose come before a node, outside the menus and the like. */
  proseBefore(node: PageNode): number;
}

const ASIDE_HINTS = HINT.footer | HINT.navigation | HINT.overlay | HINT.related | HINT.breadcrumb;
/** A longer passage is prose, and a date or a price in it is no field. */
export const FIELD_CHARS = 120;

export function readingOf(snapshot: Snapshot): Reading {
  const tree = spacedTree(snapshot);
  const findDate = dateFinder(snapshot.language);
  const passages = passagesOf(tree);
  const texts = textsByNode(tree, passages);

  const counter = (holds: (text: string) => unknown): ((node: PageNode) => number) => {
    const before = new Uint32Array(tree.nodes.length + 1);
    for (const { text, spans } of passages) {
      const lines = text.split('\n').filter((line) => line.length <= FIELD_CHARS && holds(line));
      before[spans[0].node.order + 1] = lines.length;
    }
    for (let at = 1; at < before.length; at++) before[at] += before[at - 1];
    return ({ order, end }) => before[end] - before[order];
  };
  const [prices, dates] = [counter((text) => /\d/.test(text) && PRICE.test(text)), counter(findDate)];
  const aside = asideOf(tree);
  const ownChars = sum(tree.nodes.map(({ tag, order, chars }) => (tag === TEXT && !aside[order] ? chars : 0)));
  const prose = passages.filter(({ text, spans }) => text.length > FIELD_CHARS && !aside[spans[0].node.order]);
  const proseBefore = ({ order }: PageNode): number =>
    sum(prose.map(({ text, spans }) => (spans[0].node.order < order ? text.length : 0)));
  return {
    snapshot,
    tree,
    resolve: resolverOf(snapshot),
    findDate,
    texts,
    aside,
    ownChars,
    prices,
    dates,
    proseBefore,
  };
}

function asideOf(tree: PageTree): Uint8Array {
  const aside = new Uint8Array(tree.nodes.length);
  for (const node of tree.nodes.slice(1)) {
    const isLandmark = /^(NAV|ASIDE|FOOTER|HEADER)$/.test(node.tag) || (landmarkOf(node, tree) ?? 'main') !== 'main';
    const isNamed = (node.hints & ASIDE_HINTS) > 0 && node.chars < tree.root.chars / 3;
    aside[node.order] = node.tag === 'MAIN' ? 0 : aside[node.parent!.order] || Number(isLandmark || isNamed);
  }
  return aside;
}
