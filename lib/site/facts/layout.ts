// Faults of layout: a page that is too wide, and text that is covered or too faint.
//
// Boxes and styles only raise a suspicion, since they know nothing of a picture's transparency or of a `::before`. The
// screenshot decides.
import { closest, contains, type PageNode } from '@/lib/segment/node';
import { PRICE } from '@/lib/segment/prices';
import { MEDIA_TAGS, TEXT } from '@/lib/segment/tags';
import { area, intersect, type Box, type Style } from '@/lib/snapshot';
import { boxOf, excerptOf, type Reading } from './reading';
import { contrastOf, parseColour, shadesIn, type Colour, type Greys } from './shades';
import type { Layout, Obscured } from './types';

/** WCAG asks for 4.5. This is light grey, #c0c0c0, on white. */
const LEAST_CONTRAST = 1.8;
/** Over a picture, only text that leaves next to no trace is known to be unreadable. */
const LEAST_TRACE = 1.15;
const SMALLEST_FONT_PX = 6;
/** A paragraph's box also takes in a picture that floats beside it. */
const COVERED_SHARE = { inFlow: 0.85, positioned: 0.3 };
const MOST_COVERS = 400;
const MOST_OBSCURED = 200;

interface Suspect {
  run: PageNode;
  /** The part of it that is in doubt. */
  box: Box;
}

/** `screenshot` is asked for only where something is suspect. Text that it does not show is not judged. */
export async function layoutOf(page: Reading, screenshot: () => Promise<Greys | null>): Promise<Layout> {
  const runs = page.tree.nodes.filter(
    ({ tag, seen, text, box }) => tag === TEXT && seen && box.width > 3 && box.height > 3 && /[\p{L}\p{N}]/u.test(text),
  );
  const covered = coveredIn(page, runs);
  const isCovered = new Set(covered.map(({ run }) => run));
  const faint = runs.filter(
    (run) =>
      !isCovered.has(run) && !page.inCarousel(run) && (isOverPicture(run) || statedContrast(run) < LEAST_CONTRAST),
  );
  const tiny = runs.filter(
    (run) =>
      styleOf(run).fontSize < SMALLEST_FONT_PX &&
      page.isMain(run) &&
      !closest(run, 3, ({ tag }) => /^SU[BP]$/.test(tag)),
  );
  const greys = covered.length + faint.length > 0 ? await screenshot() : null;

  const isHidden = ({ run, box }: Suspect): boolean => {
    const shades = greys && shadesIn(greys, box, parseColour(run.background));
    // Through a clear picture, the text and its own background still show.
    return !!shades && (shades.contrast < LEAST_TRACE || (!isOverPicture(run) && shades.shareNear < 0.35));
  };
  const isFaint = (run: PageNode): boolean => {
    const shades = greys && shadesIn(greys, run.box);
    const isStatedFaint = statedContrast(run) < LEAST_CONTRAST && !isOverPicture(run);
    return !!shades && run.chars > 2 && shades.contrast < (isStatedFaint ? LEAST_CONTRAST : LEAST_TRACE);
  };
  return {
    ...widthOf(page, runs),
    covered: obscured(covered.filter(isHidden), page),
    faint: obscured(
      [...new Set([...faint.filter(isFaint), ...tiny])].map((run) => ({ run, box: run.box })),
      page,
    ),
  };
}

function obscured(suspects: Suspect[], { isMain }: Reading): Obscured[] {
  return suspects.slice(0, MOST_OBSCURED).map(({ run, box }) => ({
    text: excerptOf(run.text, 60),
    box: boxOf({ seen: true, box }),
    chars: Math.round((run.chars * area(box)) / area(run.box)),
    key:
      isMain(run) &&
      ((run.chars < 30 && PRICE.test(run.text)) || !!closest(run, 3, ({ tag }) => tag === 'H1' || tag === 'BUTTON')),
  }));
}

function coveredIn(page: Reading, runs: PageNode[]): Suspect[] {
  const { tree, snapshot } = page;
  const orders: number[] = [];
  snapshot.elements.forEach(({ paintOrder, parent }, at) => (orders[at] = paintOrder ?? orders[parent] ?? 0));
  const ownBox = (node: PageNode): Box | null => snapshot.elements[node.element]?.layout?.clipped ?? null;
  const covers = tree.nodes
    .filter((node) => node.tag !== TEXT && node.seen && ownBox(node) && area(ownBox(node)!) > 600 && paints(node))
    .map((node) => ({
      node,
      box: ownBox(node)!,
      placed: closest(node, 6, ({ style }) => /absolute|fixed|sticky/.test(style?.position ?? '')),
    }))
    .filter(({ node, box }) => !scrollsAside(node, box, page))
    .sort((a, b) => area(b.box) - area(a.box))
    .slice(0, MOST_COVERS);

  return runs.flatMap((run) => {
    for (const { node, box, placed } of covers) {
      const [own, other] = [orders[run.element], orders[node.element]];
      // Within one layer, backgrounds are painted first, and then text and pictures in their order.
      if (other < own || (other === own && !(MEDIA_TAGS.has(node.tag) && node.order > run.order))) continue;
      const shared = intersect(run.box, box);
      if (!shared || contains(node, run) || (page.inCarousel(node) && page.inCarousel(run))) continue;
      if (isDrawerBehind(run, node, page)) continue;
      const least = COVERED_SHARE[placed && !contains(placed, run) ? 'positioned' : 'inFlow'];
      if (area(shared) >= least * area(run.box)) return { run, box: shared };
    }
    return [];
  });
}

/** A menu for phones may wait behind the page itself, which slides aside to show it. */
function isDrawerBehind(run: PageNode, cover: PageNode, { tree, isMain }: Reading): boolean {
  const isPlaced = ({ style }: PageNode): boolean => /absolute|fixed/.test(style?.position ?? '');
  return cover.chars > tree.root.chars / 2 && !isMain(run) && !!closest(run, 6, isPlaced);
}

function paints({ tag, style, parent }: PageNode): boolean {
  if (style?.visibility !== 'visible' || style.opacity < 0.8 || /^(HTML|BODY)$/.test(tag) || !parent) return false;
  return (
    MEDIA_TAGS.has(tag) || style.backgroundImage !== 'none' || (parseColour(style.backgroundColor)?.alpha ?? 1) >= 0.8
  );
}

/** A reader can scroll text out from under a pinned bar or button, unless that is at the very top or takes much of the window. */
function scrollsAside(node: PageNode, box: Box, { snapshot: { viewport } }: Reading): boolean {
  const isPinned = closest(node, 8, ({ style }) => style?.position === 'fixed' || style?.position === 'sticky');
  return !!isPinned && box.y > 0 && box.height < viewport.height / 2;
}

function isOverPicture(run: PageNode): boolean {
  const painter = closest(
    run,
    40,
    ({ style }) => style && (style.backgroundImage !== 'none' || parseColour(style.backgroundColor)?.alpha !== 0),
  );
  return painter !== undefined && painter.style!.backgroundImage !== 'none';
}

/** An element with `display: contents` has no box, and so no style in the snapshot. */
function styleOf(run: PageNode): Style {
  return closest(run, Infinity, ({ style }) => style)!.style!;
}

/** It is 1 for a colour that cannot be read here, so that the screenshot is asked. */
function statedContrast(run: PageNode): number {
  const [ink, paper] = [styleOf(run).color, run.background].map(parseColour);
  if (!ink || !paper) return 1;
  let { alpha } = ink;
  for (let node = run.parent; node; node = node.parent) alpha *= node.style?.opacity ?? 1;
  const onWhite = ({ grey, alpha: own }: Colour): number => own * grey + (1 - own) * 255;
  return contrastOf(alpha * ink.grey + (1 - alpha) * onWhite(paper), onWhite(paper));
}

function widthOf(page: Reading, runs: PageNode[]): Pick<Layout, 'width' | 'widest'> {
  const { snapshot, tree } = page;
  const { width, viewport, elements, texts } = snapshot;
  const right = ({ x, width: own }: Box): number => x + own;
  if (width > viewport.width) {
    const reaching = tree.nodes.filter(
      ({ tag, seen, element }) =>
        tag !== TEXT && seen && right(elements[element]?.layout?.clipped ?? NOTHING) >= width - 1,
    );
    return { width, widest: reaching[0] ? boxOf(reaching[0]) : null };
  }
  // A page that may not scroll sideways cuts its text off instead.
  const isPageClipped = (run: PageNode): boolean =>
    !closest(
      run,
      40,
      ({ style, box }) =>
        style &&
        style.overflowX !== 'visible' &&
        (box.width < viewport.width - 1 || /auto|scroll/.test(style.overflowX)),
    );
  const cuttable = new Set(
    runs
      .filter((run) => right(run.box) >= width - 1 && page.isMain(run) && !page.inCarousel(run) && isPageClipped(run))
      .map(({ element }) => element),
  );
  const cut = texts
    .filter(({ parent, layout, text }) => cuttable.has(parent) && layout?.clipped && text.length > 60)
    .map(({ layout }) => layout!);
  const [widest] = cut.sort((a, b) => right(b.box) - right(a.box));
  return widest
    ? { width: Math.max(width, Math.round(right(widest.box))), widest: widest.clipped }
    : { width, widest: null };
}

const NOTHING: Box = { x: 0, y: 0, width: 0, height: 0 };
