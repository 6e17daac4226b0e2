// Records that take two rows, as a headline and its byline do.
import { hasContent } from '../node';
import type { PageNode } from '../node';
import { likeness, shapeOf } from '../shapes';
import type { PageTree } from '../tree';
import type { Repeats } from './worth';

const LEAST_ROWS = 6;
/** A row is this much more like the next but one than like the next. Stripes that differ only in colour are not. */
const CONTRAST = 0.2;

/** Where rows of two shapes take turns, each pair is one record, whether the repeats were all the rows or every other one. */
export function joinRows(repeats: Repeats, tree: PageTree): Repeats {
  const found = repeats.flat();
  const [{ parent, box }] = found;
  if (found.length !== repeats.length || found.some((row) => row.parent !== parent || row.box.x !== box.x))
    return repeats;
  const siblings = parent!.children.filter(hasContent);
  // The cells of a grid may differ by turns too, but they share their class.
  const { make } = found[0].names;
  if (make && siblings.filter(({ names }) => names.make === make).length > 0.75 * siblings.length) return repeats;
  const shapes = new Map(siblings.map((row) => [row, shapeOf([row], tree)]));
  const alike = (a: PageNode | undefined, b: PageNode | undefined): number =>
    a && b ? likeness(shapes.get(a)!, shapes.get(b)!) - (a.links === b.links ? 0 : CONTRAST / 2) : 0;
  const takesTurns = (at: number): boolean =>
    alike(siblings[at], siblings[at + 2]) > alike(siblings[at], siblings[at + 1]) + CONTRAST;

  const [first, last] = [found[0], found[found.length - 1]].map((row) => siblings.indexOf(row));
  // Only every other row may have been found, and then the missing one is at one end.
  const lacksOne = (last - first) % 2 === 0;
  const from = lacksOne && takesTurns(first - 1) && !takesTurns(last - 1) ? first - 1 : first;
  const rows = siblings.slice(from, last + 1 + Number(lacksOne && takesTurns(last - 1)));
  const turns = rows.slice(2).filter((_, at) => takesTurns(from + at));
  if (rows.length < LEAST_ROWS || turns.length < 0.75 * (rows.length - 2)) return repeats;
  return rows.flatMap((_, at) => (at % 2 === 0 ? [rows.slice(at, at + 2)] : []));
}
