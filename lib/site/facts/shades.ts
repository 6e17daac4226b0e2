// Light and dark, in styles and in a screenshot.
import type { Box } from '@/lib/snapshot';

/** A screenshot with one byte for each pixel. */
export interface Greys {
  width: number;
  height: number;
  /** Its pixels for one of the page's. */
  scale: number;
  pixels: Uint8Array;
}

export interface Colour {
  /** The grey that is as bright, from 0 to 255. */
  grey: number;
  alpha: number;
}

/** JPEG moves a flat colour by less than this. */
const NOISE = 16;
/** This share of the lightest and of the darkest pixels may be JPEG's ringing. */
const OUTLYING = 0.005;
const known = new Map<string, Colour | undefined>();

function linear(value: number): number {
  return value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4;
}

/** Undefined for any form but `rgb()` and `rgba()`. */
export function parseColour(text: string): Colour | undefined {
  if (known.has(text)) return known.get(text);
  if (known.size > 10_000) known.clear();
  const [red, green, blue, alpha = 1] = /^rgba?\((.*)\)$/.exec(text)?.[1].split(',').map(Number) ?? [];
  const light = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  const grey = 255 * (light <= 0.003 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
  return known.set(text, Number.isNaN(grey) ? undefined : { grey, alpha }).get(text);
}

/** WCAG's ratio, from 1 to 21. */
export function contrastOf(one: number, other: number): number {
  return (linear(Math.max(one, other)) + 0.05) / (linear(Math.min(one, other)) + 0.05);
}

/** The contrast within a box, and the share of it that has this colour. Null where the screenshot does not reach. */
export function shadesIn(
  { width, height, scale, pixels }: Greys,
  box: Box,
  colour?: Colour,
): { contrast: number; shareNear: number } | null {
  const [left, top] = [Math.ceil(box.x * scale), Math.ceil(box.y * scale)];
  const [right, bottom] = [
    Math.min(width, Math.floor((box.x + box.width) * scale)),
    Math.min(height, Math.floor((box.y + box.height) * scale)),
  ];
  if (right - left < 3 || bottom - top < 3) return null;
  const counts = new Uint32Array(256);
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[pixels[y * width + x]]++;
  const total = (right - left) * (bottom - top);
  let [darkest, lightest, near] = [0, 255, 0];
  for (let passed = counts[0]; passed <= OUTLYING * total;) passed += counts[++darkest];
  for (let passed = counts[255]; passed <= OUTLYING * total;) passed += counts[--lightest];
  counts.forEach((count, grey) => (near += !colour || Math.abs(grey - colour.grey) <= NOISE ? count : 0));
  return { contrast: contrastOf(darkest, lightest), shareNear: near / total };
}
