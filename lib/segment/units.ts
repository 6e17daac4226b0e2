import { groupBy } from '@/lib/learn/vectors';
import type { Box } from '@/lib/snapshot';
import { addTotals, branchOf, firstText, hasContent, noTotals } from './node';
import type { PageNode, Totals } from './node';
import { boxAround, regionOf } from './region';
import type { Region } from './region';
import { descend } from './tree';
import type { PageTree } from './tree';

/** A content unit is what flows as one: a paragraph, a menu entry, a picture. Segmenters that work upwards start here. */
export interface Unit extends Totals {
  /** One element, or adjacent inline siblings that no element wraps. */
  nodes: PageNode[];
  box: Box;
  /** Its first run of text, whose look stands for the unit's. Without text, its first node. */
  lead: PageNode;
}

/** Two units that are near in the document. `branches` are the children of `ancestor` that hold them. */
export interface UnitPair {
  indexes: [number, number];
  units: [Unit, Unit];
  ancestor: PageNode;
  branches: [PageNode, PageNode];
}

/** In document order. */
export function unitsOf(tree: PageTree): Unit[] {
  return splitTopDown(tree, () => false).map(unitOf);
}

/** Splits the page from its root. It stops at the nodes that `isWhole` accepts, and at content units. */
export function splitTopDown(tree: PageTree, isWhole: (node: PageNode) => boolean, top = tree.root): PageNode[][] {
  const groups: PageNode[][] = [];
  descend(tree, top, (node) => {
    if (!hasContent(node)) return false;
    if (!node.inline && !isPlain(node) && !isWhole(node)) return true;
    const last = groups.at(-1)?.at(-1);
    if (node.inline && last?.inline && last.parent === node.parent) groups[groups.length - 1].push(node);
    else groups.push([node]);
    return false;
  });
  return groups;
}

/** Whether all of its content flows in lines. */
export function isPlain(node: PageNode): boolean {
  return node.children.every((child) => child.inline || !hasContent(child));
}

export function unitOf(nodes: PageNode[]): Unit {
  const lead = firstText(nodes.find(({ chars }) => chars > 0) ?? nodes[0]);
  const unit = Object.assign(noTotals(), { nodes, box: boxAround(nodes), lead });
  for (const node of nodes) addTotals(unit, node);
  return unit;
}

/** Each unit with each of the next `reach`. Leaving out the other pairs keeps the work linear. */
export function unitPairsOf(units: Unit[], reach: number): UnitPair[] {
  return units.flatMap((first, at) =>
    units.slice(at + 1, at + 1 + reach).map((second, step): UnitPair => {
      const [a, b] = [first.nodes[0], second.nodes[0]];
      const branches: UnitPair['branches'] = [branchOf(a, b), branchOf(b, a)];
      return { indexes: [at, at + 1 + step], units: [first, second], ancestor: branches[0].parent!, branches };
    }),
  );
}

/** One region for each label. An element whose units all have one label stands for them, so its padding counts too. */
export function regionsOfLabels(tree: PageTree, units: Unit[], labels: ArrayLike<number>): Map<number, Region> {
  const [NONE, MIXED] = [-1, -2];
  const labelOf = new Int32Array(tree.nodes.length).fill(NONE);
  units.forEach(({ nodes }, at) => nodes.forEach(({ order }) => (labelOf[order] = labels[at])));
  for (const { order, parent } of tree.nodes.toReversed()) {
    if (!parent || labelOf[order] === NONE || labelOf[parent.order] === labelOf[order]) continue;
    labelOf[parent.order] = labelOf[parent.order] === NONE ? labelOf[order] : MIXED;
  }
  const tops: PageNode[] = [];
  descend(tree, tree.root, (node) => {
    if (labelOf[node.order] >= 0) tops.push(node);
    return labelOf[node.order] === MIXED;
  });
  return new Map([...groupBy(tops, ({ order }) => labelOf[order])].map(([label, nodes]) => [label, regionOf(nodes)]));
}

/** Labels that rise by one at every cut. `cuts[i]` stands between units i and i + 1. */
export function labelsOfCuts(cuts: boolean[]): number[] {
  const labels = [0];
  for (const cut of cuts) labels.push(labels[labels.length - 1] + Number(cut));
  return labels;
}
