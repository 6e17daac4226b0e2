/** Runs in the page. Removes the elements past the limit, and says whether there were any. */
export function cutElements(limit: number): boolean {
  const all = document.getElementsByTagName('*');
  if (all.length <= limit) return false;
  const rest = new Range();
  rest.setStartBefore(all[limit]);
  rest.setEnd(document.documentElement, document.documentElement.childNodes.length);
  rest.deleteContents();
  return true;
}

/** Runs in the page. Returns to the start of the page, and tells what a DOMSnapshot does not. */
export function survey(): { rightToLeft: boolean; stylesMissing: boolean } {
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  const links = [...document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet i][href]:not([disabled])')];
  return {
    rightToLeft: direction === 'rtl' || writingMode === 'vertical-rl',
    stylesMissing: links.some((link) => !link.sheet && matchMedia(link.media || 'all').matches),
  };
}
