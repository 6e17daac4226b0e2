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

/** For each element, the URL that its links start from: that of its document's first `base`, or else the document's own. */
export function baseUrls({ url, elements }: Snapshot): string[] {
  const bases = new Map<number, string>([[0, url]]);
  const declared = new Set<number>();
  const roots: number[] = [];
  elements.forEach(({ tag, parent, attributes }, index) => {
    const frame = /^I?FRAME$/.test(elements[parent]?.tag ?? '') ? elements[parent] : null;
    const outer = bases.get(roots[parent]) ?? url;
    roots[index] = parent < 0 || frame ? index : roots[parent];
    if (frame) bases.set(index, URL.parse(frame.attributes.src ?? '', outer || undefined)?.href ?? outer);
    if (tag !== 'BASE' || attributes.href === undefined || declared.has(roots[index])) return;
    declared.add(roots[index]);
    bases.set(roots[index], URL.parse(attributes.href, outer || undefined)?.href ?? outer);
  });
  return roots.map((root) => bases.get(root) ?? url);
}
