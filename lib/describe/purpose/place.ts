// What the site calls a page where it shows the way to it. Many sites give all their pages one title and no heading.
import type { Item, Look } from '../look';

const TRAIL = /bread-?crumb|crumbs|topic-?path|pankuzu/i;
const MAX_NAME_CHARACTERS = 60;

/** The steps of the first breadcrumb trail, after the one that leads home. */
export function breadcrumbsOf({ snapshot: { elements }, items }: Look): Item[] {
  const start = elements.findIndex(
    ({ tag, attributes: { id, class: classes, 'aria-label': label }, layout }) =>
      layout && tag !== 'BODY' && (isTrail(id) || isTrail(classes) || isTrail(label)),
  );
  if (start < 0) return [];
  let end = start + 1;
  while (elements[end]?.parent >= start) end++;
  const steps = items.filter(({ element, text }) => element >= start && element < end && /\p{L}/u.test(text));
  return steps.length > 8 ? [] : steps.slice(1).filter(isShort);
}

/** The first link that its menu marks as the current one. */
export function currentLinkOf({ snapshot: { elements }, items }: Look): Item | undefined {
  const isCurrent = (at: number): boolean =>
    /(^|\s)(active|on|selected|current|current[-_](menu|page)[-_]item|is-active|w--current)(\s|$)/.test(
      elements[at]?.attributes.class ?? '',
    );
  return items.find(
    (item) =>
      item.role === 'link' && isShort(item) && (isCurrent(item.element) || isCurrent(elements[item.element].parent)),
  );
}

function isTrail(name: string | undefined): boolean {
  return name !== undefined && TRAIL.test(name);
}

function isShort({ text }: Item): boolean {
  return text.length <= MAX_NAME_CHARACTERS;
}
