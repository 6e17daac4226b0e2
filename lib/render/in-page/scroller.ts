/** Our isolated world's own global, which the page cannot see. */
type World = typeof globalThis & { stylesBefore: Map<HTMLElement, string> };

/**
 * Runs in the page. Where the page itself does not scroll but a large panel or frame does, lets that grow to its
 * contents. A frame of another origin hides its height, so `frameHeight` gives that of the largest.
 */
export function expandMainScroller(maxHeight: number, frameHeight = 0): boolean {
  const { body, documentElement: root } = document;
  if (!body || (document.scrollingElement ?? root).scrollHeight > innerHeight * 1.25) return false;
  const force = (element: HTMLElement, styles: Record<string, string>): void => {
    for (const [name, value] of Object.entries({ transition: 'none', ...styles })) {
      element.style.setProperty(name, value, 'important');
    }
  };

  let main: HTMLElement | null = null;
  let mainArea = innerWidth * innerHeight * 0.35;
  for (const element of [body, ...body.querySelectorAll('*')]) {
    if (!(element instanceof HTMLElement) || element.matches('textarea, select')) continue;
    const { clientWidth, clientHeight } = element;
    const isFrame = element instanceof HTMLIFrameElement;
    const scrollHeight = isFrame ? frameHeight : element.scrollHeight;
    if (clientWidth * clientHeight < mainArea || scrollHeight < clientHeight + 100) continue;
    const overflowY = isFrame ? 'auto' : getComputedStyle(element).overflowY;
    // A wrapper that fills the window and hides the rest is a scroll lock, or is scrolled by a script.
    const locked =
      overflowY === 'hidden' && Math.abs(clientHeight - innerHeight) < 2 && scrollHeight > innerHeight * 1.5;
    if (!locked && overflowY !== 'auto' && overflowY !== 'scroll') continue;
    if (element === body && getComputedStyle(root).overflow === 'visible') continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const { left, right } = element.getBoundingClientRect();
    if (right <= 0 || left >= innerWidth) continue;
    main = element;
    mainArea = clientWidth * clientHeight;
  }
  if (!main) return false;

  const height =
    Math.min(main instanceof HTMLIFrameElement ? frameHeight : main.scrollHeight, maxHeight + 1) +
    main.offsetHeight -
    main.clientHeight;
  const growth = height - main.offsetHeight;
  const chain: { element: HTMLElement; width: number; height: number }[] = [];
  for (let element: HTMLElement | null = main; element; element = element.parentElement) {
    chain.push({ element, width: element.offsetWidth, height: element.offsetHeight });
  }
  (globalThis as World).stylesBefore = new Map(chain.map(({ element }) => [element, element.style.cssText]));
  main.scrollTo({ top: 0, behavior: 'instant' });
  for (const { element, width, height: before } of chain) {
    const { position } = getComputedStyle(element);
    if (position === 'fixed') force(element, { position: 'absolute' });
    if (before === 0) continue;
    force(element, { 'box-sizing': 'border-box', width: `${width}px`, 'max-height': 'none' });
    force(element, { height: `${before + growth}px`, 'min-height': `${before + growth}px` });
  }
  return true;
}

/**
 * Runs in the page. Smooth scrolling pins the whole page to the window, and slides it by script while an empty body
 * scrolls. This lets go of it, and says whether it did.
 */
export function releasePinnedPage(): boolean {
  const { body, scrollingElement } = document;
  if (!body || !scrollingElement || scrollingElement.scrollHeight <= innerHeight * 1.25) return false;
  const pinned = [...body.querySelectorAll<HTMLElement>(':scope > *, :scope > * > *, :scope > * > * > *')].find(
    (element) =>
      element.clientWidth > innerWidth / 2 &&
      Math.abs(element.scrollHeight - scrollingElement.scrollHeight) < innerHeight &&
      element.scrollHeight > innerHeight * 1.25 &&
      getComputedStyle(element).position === 'fixed' &&
      element.innerText?.length > body.innerText.length / 2,
  );
  if (!pinned) return false;
  // Rules of a sheet outrank the inline styles that the script goes on setting.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    [data-released] { position: absolute !important; height: auto !important; bottom: auto !important; overflow-y: visible !important; overflow-x: clip !important }
    [data-released], [data-released] > :only-child { transform: none !important; transition: none !important }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  pinned.toggleAttribute('data-released');
  return true;
}

/** Runs in the page. */
export function undoExpansion(): void {
  for (const [element, css] of (globalThis as World).stylesBefore) element.style.cssText = css;
}
