// A browser's default styles, as far as the flow needs them. Only what a snapshot keeps of the markup is read, so that a
// stored snapshot flows as its HTML would.
import type { PageElement, Style } from '@/lib/snapshot';

const BASE_FONT_PX = 16;

const byTag = <Value>(groups: [Value, string][]): Map<string, Value> =>
  new Map(groups.flatMap(([value, tags]) => tags.split(' ').map((tag): [string, Value] => [tag, value])));

const DISPLAYS = byTag([
  ['none', 'HEAD TITLE META LINK BASE STYLE SCRIPT NOSCRIPT TEMPLATE DIALOG DATALIST NOFRAMES NOEMBED AREA PARAM RP'],
  ['block', 'HTML BODY DIV P H1 H2 H3 H4 H5 H6 UL OL DL DT DD MENU PRE HR BLOCKQUOTE ADDRESS CENTER FIGURE FIGCAPTION'],
  ['block', 'MAIN ARTICLE SECTION NAV ASIDE HEADER FOOTER HGROUP SEARCH FORM FIELDSET LEGEND DETAILS SUMMARY'],
  ['block', 'TABLE CAPTION THEAD TBODY TFOOT FRAMESET'],
  ['list-item', 'LI'],
  ['table-row', 'TR'],
  ['table-cell', 'TD TH'],
  ['inline-block', 'BUTTON'],
]);

const BLOCK_TAGS = new Set(
  [...DISPLAYS].flatMap(([tag, display]) => (/^(none|inline)/.test(display) ? [] : tag.toLowerCase())),
);

/** By its name in lower case. */
export function isBlockTag(name: string): boolean {
  return BLOCK_TAGS.has(name);
}

const FONT_SIZES = byTag([
  [32, 'H1'],
  [24, 'H2'],
  [18.72, 'H3'],
  [13.28, 'H5 SMALL SUB SUP'],
  [10.72, 'H6'],
]);

const BOLD = new Set('H1 H2 H3 H4 H5 H6 B STRONG TH'.split(' '));

/** The space above and below, in lines of the element's own text. */
export const MARGINS = byTag([[0.8, 'P H1 H2 H3 H4 H5 H6 UL OL DL PRE HR BLOCKQUOTE FIGURE']]);
export const INDENTS = byTag([[40, 'UL OL MENU DD BLOCKQUOTE FIGURE']]);

/** The width and height of elements that show something other than their children. */
const SIZES = byTag<[number, number]>([
  [[160, 120], 'IMG'],
  [[24, 24], 'SVG'],
  [[300, 150], 'IFRAME FRAME VIDEO EMBED OBJECT CANVAS'],
  [[160, 22], 'INPUT SELECT'],
  [[180, 40], 'TEXTAREA'],
]);
const SMALL_PICTURE = /icon|logo|avatar|emoji|smil(ey|ies)|sprite|flag|spacer|pixel/i;

/** Class names that frameworks give to what is not shown until it is asked for. */
const HIDING_CLASS = /(^|\s)(sr-only|visually-?hidden|screen-reader-text|modal|offcanvas|dropdown-menu)(\s|$)/;

export function displayOf({ tag, attributes }: PageElement): string {
  const { hidden, type, role, class: classes = '' } = attributes;
  // Scripts often hide the whole page until they have started.
  if (tag === 'HTML' || tag === 'BODY') return 'block';
  if (hidden !== undefined || role === 'dialog' || HIDING_CLASS.test(classes)) return 'none';
  return tag === 'INPUT' && type?.toLowerCase() === 'hidden' ? 'none' : (DISPLAYS.get(tag) ?? 'inline');
}

export function sizeOf({ tag, attributes }: PageElement): [number, number] | undefined {
  if (tag === 'IMG' && SMALL_PICTURE.test(`${attributes.class} ${attributes.src}`)) return [32, 32];
  return SIZES.get(tag);
}

const styles: Style[] = [];

/** Elements that look alike share one object, as in any snapshot. */
export function styleOf(tag: string, display: string, inherited: Style | undefined): Style {
  const fontSize = FONT_SIZES.get(tag) ?? inherited?.fontSize ?? BASE_FONT_PX;
  const fontWeight = BOLD.has(tag) ? 700 : (inherited?.fontWeight ?? 400);
  if (inherited?.display === display && inherited.fontSize === fontSize && inherited.fontWeight === fontWeight)
    return inherited;
  let style = styles.find(
    (one) => one.display === display && one.fontSize === fontSize && one.fontWeight === fontWeight,
  );
  if (!style) styles.push((style = { ...PLAIN, display, fontSize, fontWeight }));
  return style;
}

const PLAIN: Omit<Style, 'display' | 'fontSize' | 'fontWeight'> = {
  visibility: 'visible',
  opacity: 1,
  position: 'static',
  overflowX: 'visible',
  overflowY: 'visible',
  color: 'rgb(0, 0, 0)',
  backgroundColor: 'rgba(0, 0, 0, 0)',
  backgroundImage: 'none',
  borderWidths: [0, 0, 0, 0],
  borderColor: 'rgb(0, 0, 0)',
};
