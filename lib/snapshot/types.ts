/**
 * Version 2 added `status`, `PageElement.pictures`, the attributes of forms, and the font's fields in `Style`.
 * Version 3 added the attributes from `colspan` on, a list item's `value`, and `Style.verticalAlign` and `unselectable`.
 * Version 4 added the attributes from `content` on, and keeps long addresses whole.
 * Version 5 added the attributes from `disabled` on, `PageElement.paintOrder` and `data`, and `Style.unclickable`.
 */
export const SNAPSHOT_VERSION = 5;

/** False for a snapshot of markup alone, whose boxes are only guesses. */
export function isRendered({ browser }: Snapshot): boolean {
  return !browser.startsWith('markup-');
}

/** The desktop's viewport. Code that is given a snapshot reads `snapshot.viewport` instead. */
export const VIEWPORT = { width: 1366, height: 768 } as const;

/** A rectangle in CSS pixels, measured from the top left of the page. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const KEPT_ATTRIBUTES = [
  'class',
  'id',
  'role',
  'type',
  'href',
  'alt',
  'itemprop',
  'itemtype',
  'src',
  'rel',
  'name',
  'placeholder',
  'datetime',
  'hidden',
  'aria-label',
  'aria-hidden',
  'action',
  'method',
  'autocomplete',
  'value',
  'colspan',
  'rowspan',
  'start',
  'reversed',
  'display',
  'encoding',
  'alttext',
  'data-src',
  'data-lang',
  'data-language',
  'content',
  'title',
  'srcset',
  'data-srcset',
  'data-lazy-src',
  'data-original',
  'disabled',
  'aria-disabled',
  'hreflang',
] as const;

/**
 * Values are as written in the markup, so `href` and `src` may be relative. Very long ones are cut. `value` is kept
 * only where the page shows it: never for a hidden field or a password. `content` is kept only for microdata, and `title`
 * only where it may be a date. Of a `srcset`, only the address of the largest picture is kept.
 */
export type Attributes = Partial<Record<(typeof KEPT_ATTRIBUTES)[number], string>>;

/** Computed style. Elements that look alike share one object, so never change it. */
export interface Style {
  display: string;
  visibility: string;
  /** The element's own opacity; `visibleBoxes` accounts for its ancestors'. */
  opacity: number;
  position: string;
  overflowX: string;
  overflowY: string;
  fontSize: number;
  fontWeight: number;
  /** The list of families that the page asks for. This and the next two are missing from version 1. */
  fontFamily?: string;
  fontStyle?: string;
  /** The element's own lines, such as `line-through`. Its ancestors' lines are drawn across its text too. */
  textDecorationLine?: string;
  /** Only where it is `super` or `sub`. */
  verticalAlign?: 'super' | 'sub';
  /** Only where true. Pages keep line numbers and buttons out of what a reader copies. */
  unselectable?: true;
  /** Only where true: `pointer-events` is `none`. */
  unclickable?: true;
  /** Colours are as Chromium computes them, usually `rgb(…)` or `rgba(…)`. */
  color: string;
  backgroundColor: string;
  backgroundImage: 'none' | 'image' | 'gradient';
  /** Top, right, bottom, left. */
  borderWidths: [number, number, number, number];
  borderColor: string;
}

/** Where something was laid out. */
export interface Placement {
  box: Box;
  /** What is left of the box after clipping by ancestors, frames and the page; null when nothing is. */
  clipped: Box | null;
}

interface Layout extends Placement {
  style: Style;
}

export interface PageElement {
  /** Upper case. */
  tag: string;
  /** Index in `elements`, always lower than this element's own; -1 for the root. */
  parent: number;
  attributes: Attributes;
  /** Null when the element has no box (`display: none` or `contents`, or inside `head`). */
  layout: Layout | null;
  /**
   * The pictures that the element shows: its own, its backgrounds, and those of `::before` and `::after`. Each is an
   * address, or `digest:…` for one that is written into the page. Missing where there is none, and from version 1.
   */
  pictures?: string[];
  /** A box with a higher one is painted later. Missing where it is that of the nearest ancestor that has one. */
  paintOrder?: number;
  /** A rendered page's `data-` attributes, for selectors. A value that is not a few plain words may be a secret, and is emptied. */
  data?: Record<string, string>;
}

/** One text node, except those of scripts and style sheets. */
export interface TextRun {
  parent: number;
  /** How many elements open before this run, which places it among its siblings. */
  elementsBefore: number;
  /** White space is collapsed but not trimmed, and kept as it is in preformatted text. */
  text: string;
  /** Null when the run was not laid out. */
  layout: Placement | null;
}

/**
 * All that is known about a rendered page. Elements and text runs are in document order, as
 * displayed: shadow roots are flattened, and a frame's document hangs under its frame element.
 */
export interface Snapshot {
  /** The version that it was captured in. Decoding never raises it, since what was not kept cannot be made up. */
  version: 1 | 2 | 3 | 4 | typeof SNAPSHOT_VERSION;
  /** The final URL; empty for a saved file that names none. */
  url: string;
  /** The HTTP status, where it was an error and the page was kept anyway. */
  status?: number;
  title: string;
  language: string;
  /** The page's size, which is never less than the viewport's. */
  width: number;
  height: number;
  viewport: { width: number; height: number };
  browser: string;
  /** `name` is the tag's `name`, `property`, `itemprop` or `http-equiv`. */
  meta: { name: string; content: string }[];
  /** The text of each JSON-LD script, which need not be valid JSON. */
  jsonLd: string[];
  elements: PageElement[];
  texts: TextRun[];
}
