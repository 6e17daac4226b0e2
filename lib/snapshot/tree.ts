import type { Box, Snapshot } from './types';

/** Each element's nesting level; the root's is 1. */
export function levels(snapshot: Snapshot): Uint32Array {
  const result = new Uint32Array(snapshot.elements.length);
  snapshot.elements.forEach(({ parent }, index) => {
    result[index] = parent < 0 ? 1 : result[parent] + 1;
  });
  return result;
}

/** Each element's child elements, in order. */
export function children(snapshot: Snapshot): number[][] {
  const result = snapshot.elements.map((): number[] => []);
  snapshot.elements.forEach(({ parent }, index) => {
    if (parent >= 0) result[parent].push(index);
  });
  return result;
}

export interface VisibleBoxes {
  elements: (Box | null)[];
  texts: (Box | null)[];
}

/** The part of each element and text run that a person can see, or null. */
export function visibleBoxes(snapshot: Snapshot): VisibleBoxes {
  // Opacity hides a whole subtree. Visibility is inherited, so a descendant can turn it back on.
  const transparent = new Uint8Array(snapshot.elements.length);
  const hidden = new Uint8Array(snapshot.elements.length);
  const elements = snapshot.elements.map(({ parent, layout }, index) => {
    transparent[index] = layout?.style.opacity === 0 || transparent[parent] === 1 ? 1 : 0;
    hidden[index] = layout ? Number(layout.style.visibility !== 'visible') : (hidden[parent] ?? 0);
    return transparent[index] || hidden[index] ? null : (layout?.clipped ?? null);
  });
  const texts = snapshot.texts.map(({ parent, layout }) =>
    transparent[parent] || hidden[parent] ? null : (layout?.clipped ?? null),
  );
  return { elements, texts };
}
