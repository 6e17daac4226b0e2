// Tells a page that scripts have yet to fill from one that is all there.
import type { PageElement, Snapshot } from '@/lib/snapshot';

/** Outside its menus, a page with less text than this and no form shows nothing of its own. */
const EMPTY_CHARS = 100;
/** With less than this, an empty place for an app or a sign of loading is believed. */
const THIN_CHARS = 1500;

const FURNITURE = /^(NAV|HEADER|FOOTER|ASIDE|navigation|banner|contentinfo)$/;
const MOUNT_POINT = /^_*(root|app|application|main|content|next|nuxt|gatsby|svelte)$|[-_](root|app|ui)$/i;
const LOADING = /^\W*(loading|please wait)\b.{0,30}$|(enable|requires?|without) javascript|\{\{.+\}\}/i;
const LOADING_CLASS = /spinner|skeleton/i;

/** A page that `isSampled` may be merely short, since the emptiest page of its template is rendered anyway. */
export function isBuiltByScript({ elements, texts, meta }: Snapshot, isSampled: boolean = false): boolean {
  if (meta.some(({ name, content }) => /^refresh$/i.test(name) && /^\s*[0-5](\.\d+)?\s*[;,]\s*\S/.test(content)))
    return true;
  if (!elements.some(isScript)) return false;
  const inFurniture: boolean[] = [];
  const inArticle: boolean[] = [];
  for (const { tag, parent, attributes } of elements) {
    inArticle.push(inArticle[parent] || tag === 'ARTICLE');
    const isTitle = tag === 'HEADER' && inArticle[parent];
    inFurniture.push(inFurniture[parent] || (FURNITURE.test(tag) && !isTitle) || FURNITURE.test(attributes.role ?? ''));
  }
  const own = texts.filter(({ parent, layout }) => layout && !inFurniture[parent]);
  const held = new Uint32Array(elements.length);
  for (const { parent, text } of own) held[parent] += text.trim().length;
  for (let index = elements.length - 1; index > 0; index--) {
    const { tag, parent, layout } = elements[index];
    if (layout && !inFurniture[index] && (tag === 'INPUT' || tag === 'TEXTAREA')) held[index] += EMPTY_CHARS;
    held[parent] += held[index];
  }

  const isEmpty = (index: number): boolean => elements[index].layout !== null && held[index] < EMPTY_CHARS / 4;
  const mains = [...elements.keys()].filter((index) => elements[index].tag === 'MAIN' && elements[index].layout);
  if (held[0] < (isSampled ? EMPTY_CHARS / 4 : EMPTY_CHARS) || (mains.length > 0 && mains.every(isEmpty))) return true;
  if (held[0] >= THIN_CHARS) return false;
  return (
    own.some(({ text }) => LOADING.test(text)) ||
    elements.some((element, index) => !inFurniture[index] && isEmpty(index) && awaitsContent(element))
  );
}

function isScript({ tag, attributes: { type = '' } }: PageElement): boolean {
  return tag === 'SCRIPT' && /^$|script|module/i.test(type);
}

function awaitsContent({ tag, attributes }: PageElement): boolean {
  const isMountPoint = MOUNT_POINT.test(tag.includes('-') ? tag : (attributes.id ?? '')) && tag !== 'A';
  return isMountPoint || LOADING_CLASS.test(attributes.class ?? '');
}

/** It shows no text, but has some that is hidden or meant for a browser without scripts. A render may show that. */
export function hidesItsText({ elements, texts }: Snapshot): boolean {
  if (texts.some(({ layout }) => layout)) return false;
  return (
    elements.some(({ tag }) => tag === 'NOSCRIPT') ||
    texts.some(({ parent, text }) => elements[parent].tag !== 'TITLE' && /\S/.test(text))
  );
}
