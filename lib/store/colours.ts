/** Distinct from each other, and legible on light and dark backgrounds alike. */
const PALETTE = [
  '#6366f1',
  '#f59e0b',
  '#10b981',
  '#ec4899',
  '#0ea5e9',
  '#84cc16',
  '#a855f7',
  '#ef4444',
  '#14b8a6',
  '#a16207',
  '#64748b',
  '#f97316',
];

export const NONE_COLOUR = '#9ca3af';

export function colourAt(index: number): string {
  return PALETTE[index % PALETTE.length];
}

/** The first of the colours that are used least. */
export function nextColour(used: string[]): string {
  const counts = PALETTE.map((colour) => used.filter((other) => other === colour).length);
  return PALETTE[counts.indexOf(Math.min(...counts))];
}
