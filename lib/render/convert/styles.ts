import { cut, type Style } from '@/lib/snapshot';

/** Asked of the browser for every box, so each one costs time. */
export const COMPUTED_STYLES = [
  'display',
  'visibility',
  'opacity',
  'position',
  'overflow',
  'font-size',
  'font-weight',
  'font-family',
  'font-style',
  'text-decoration-line',
  'vertical-align',
  'user-select',
  'pointer-events',
  'color',
  'background-color',
  'background-image',
  'border-width',
  'border-color',
  'white-space-collapse',
  'clip',
  'clip-path',
  'contain',
  'content-visibility',
  'transform',
  'translate',
  'filter',
  'will-change',
] as const;

const FONT_FAMILY_CHARS = 200;

type Values = Record<(typeof COMPUTED_STYLES)[number], string>;

/** The style that a snapshot keeps, and what else decides how a box is clipped. */
export interface ComputedStyle {
  kept: Style;
  backgroundUrls: string[];
  preservesSpaces: boolean;
  clip: string;
  clipPath: string;
  containsPaint: boolean;
  hidesContents: boolean;
  /** Whether the box is the containing block even of its fixed descendants. */
  containsFixed: boolean;
}

/** Reads rows of indexes into `strings`, giving equal styles one object. */
export function styleReader(strings: string[]): (row: number[]) => ComputedStyle {
  const byRow = new Map<string, ComputedStyle>();
  const byValue = new Map<string, Style>();
  return (row) => {
    const rowKey = row.join();
    let style = byRow.get(rowKey);
    if (!style) {
      style = parse(Object.fromEntries(COMPUTED_STYLES.map((name, at) => [name, strings[row[at]] ?? ''])) as Values);
      const valueKey = JSON.stringify(style.kept);
      style.kept = byValue.get(valueKey) ?? style.kept;
      byValue.set(valueKey, style.kept);
      byRow.set(rowKey, style);
    }
    return style;
  };
}

/** Expands a CSS shorthand of one to four values to top, right, bottom, left. */
export function fourSides<T>([top, right = top, bottom = top, left = right]: T[]): [T, T, T, T] {
  return [top, right, bottom, left];
}

function parse(values: Values): ComputedStyle {
  const [overflowX, overflowY = overflowX] = values.overflow.split(' ');
  const borderWidths = fourSides(values['border-width'].split(' ').map(toNumber));
  const borderColors = fourSides(values['border-color'].match(/[\w-]+\([^)]*\)|\S+/g) ?? ['']);
  const { 'background-image': image, 'vertical-align': verticalAlign } = values;
  return {
    kept: {
      display: values.display,
      visibility: values.visibility,
      opacity: toNumber(values.opacity),
      position: values.position,
      overflowX,
      overflowY,
      fontSize: toNumber(values['font-size']),
      fontWeight: toNumber(values['font-weight']),
      fontFamily: cut(values['font-family'], FONT_FAMILY_CHARS),
      fontStyle: values['font-style'],
      textDecorationLine: values['text-decoration-line'],
      ...((verticalAlign === 'super' || verticalAlign === 'sub') && { verticalAlign }),
      ...(values['user-select'] === 'none' && { unselectable: true }),
      ...(values['pointer-events'] === 'none' && { unclickable: true }),
      color: values.color,
      backgroundColor: values['background-color'],
      backgroundImage: image.includes('url(') ? 'image' : image.includes('gradient(') ? 'gradient' : 'none',
      borderWidths,
      borderColor: borderColors[borderWidths.indexOf(Math.max(...borderWidths))],
    },
    backgroundUrls: urlsIn(image),
    preservesSpaces: /^(preserve|break-spaces)/.test(values['white-space-collapse']),
    clip: values.clip,
    clipPath: values['clip-path'],
    containsPaint: /paint|content|strict/.test(values.contain),
    hidesContents: values['content-visibility'] === 'hidden',
    containsFixed:
      [values.transform, values.translate, values.filter].some((value) => value !== 'none') ||
      /paint|layout|content|strict/.test(values.contain) ||
      /transform|translate|perspective|filter/.test(values['will-change']),
  };
}

/** Chromium writes each as `url("…")`, with a backslash before any quote inside. */
function urlsIn(value: string): string[] {
  return value
    .split('url("')
    .slice(1)
    .map((rest) => rest.slice(0, rest.search(/(?<!\\)"\)/)));
}

function toNumber(value: string): number {
  return Math.round((parseFloat(value) || 0) * 100) / 100;
}
