/**
 * Boosted decision trees for one yes-or-no question. A tree is a flat list in preorder: a split is its feature, its
 * threshold and the index of the branch for larger values; a leaf is -1 and its value.
 */
export interface Forest {
  bias: number;
  trees: number[][];
}

export const LEAF = -1;

export interface Sample {
  row: ArrayLike<number>;
  /** The wanted probability: 0, 1 or anything between. */
  target: number;
  weight: number;
}

export function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** The trees end to end. From a node, `next` gives the way for smaller values and then for the rest. A leaf leads to itself. */
interface Flat {
  roots: Int32Array;
  /** Where each tree's walk stands. */
  nodes: Int32Array;
  depth: number;
  features: Int32Array;
  values: Float64Array;
  next: Int32Array;
}

const flattened = new WeakMap<Forest, Flat>();

function flatten({ trees }: Forest): Flat {
  const [features, values, next]: number[][] = [[], [], []];
  let depth = 0;
  const add = (tree: number[], at: number, level: number): number => {
    const node = features.push(Math.max(tree[at], 0)) - 1;
    values.push(tree[at + 1]);
    next.push(node, node);
    depth = Math.max(depth, level);
    if (tree[at] !== LEAF)
      [at + 3, tree[at + 2]].forEach((branch, way) => (next[2 * node + way] = add(tree, branch, level + 1)));
    return node;
  };
  const roots = Int32Array.from(trees, (tree) => add(tree, 0, 0));
  return {
    roots,
    nodes: roots.slice(),
    depth,
    features: new Int32Array(features),
    values: new Float64Array(values),
    next: new Int32Array(next),
  };
}

/** The probability of a yes. */
export function predictForest(forest: Forest, row: ArrayLike<number>): number {
  let flat = flattened.get(forest);
  if (!flat) flattened.set(forest, (flat = flatten(forest)));
  const { roots, nodes, depth, features, values, next } = flat;
  // A level at a time and with no branch, so that the processor walks many trees at once.
  nodes.set(roots);
  for (let level = 0; level < depth; level++) {
    for (let tree = 0; tree < nodes.length; tree++) {
      const at = nodes[tree];
      nodes[tree] = next[2 * at + 1 - +(row[features[at]] < values[at])];
    }
  }
  let score = forest.bias;
  for (let tree = 0; tree < nodes.length; tree++) score += values[nodes[tree]];
  return sigmoid(score);
}
