/** Our isolated world's own global, which the page cannot see. */
type World = typeof globalThis & { passedTexts?: Set<string> };

/**
 * Runs in the page. Scrolls the page, or the panel that scrolls in its place, some screens further.
 * `reached` is the lowest point shown, and 0 where there is nothing to scroll.
 */
export async function scrollDown(steps: number): Promise<{ reached: number; atEnd: boolean; height: number }> {
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
  // Observers are told after the frame. A page whose styles never came draws no frames.
  const frame = (): Promise<void> =>
    Promise.race([new Promise(requestAnimationFrame).then(() => sleep(0)), sleep(1000)]);

  let scroller = document.scrollingElement ?? document.documentElement;
  const centre =
    scroller.scrollHeight > innerHeight * 1.25 ? null : document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (let panel = centre; panel; panel = panel.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(panel).overflowY) && panel.scrollHeight > scroller.scrollHeight)
      scroller = panel;
  }
  if (scroller.scrollHeight <= scroller.clientHeight) return { reached: 0, atEnd: true, height: scroller.scrollHeight };

  let reached = 0;
  let atEnd = false;
  for (let step = 0; step < steps && !atEnd; step++) {
    const from = scroller.scrollTop;
    scroller.scrollBy({ top: scroller.clientHeight * 0.9, behavior: 'instant' });
    reached = Math.ceil(scroller.scrollTop + scroller.clientHeight);
    atEnd = reached >= scroller.scrollHeight - 1 || scroller.scrollTop <= from;
    if (atEnd) reached = scroller.scrollHeight;
    await frame();
    // A handler that waits for scrolling to pause.
    for (let waits = 0; waits < 12 && !dispatchEvent(new Event('pagekin:timers', { cancelable: true })); waits++)
      await sleep(25);
    for (const down of [0.25, 0.5, 0.75]) {
      const near = document.caretRangeFromPoint(innerWidth / 2, innerHeight * down)?.startContainer;
      const text = near?.textContent?.trim().slice(0, 200);
      if (text) ((globalThis as World).passedTexts ??= new Set()).add(text);
    }
    // Sections that fade in may fade out again once they are passed.
    for (const animation of document.getAnimations()) {
      if (!(animation instanceof CSSTransition) || animation.transitionProperty !== 'opacity') continue;
      const effect = animation.effect as KeyframeEffect;
      const section = effect.target;
      const [first, last] = effect.getKeyframes().map(({ opacity }) => Number(opacity));
      if (!(section instanceof HTMLElement) || effect.pseudoElement || first > 0 || last < 1) continue;
      if (!/static|relative/.test(getComputedStyle(section).position)) continue;
      for (const moving of section.getAnimations()) if (moving instanceof CSSTransition) moving.finish();
      section.style.setProperty('opacity', '1', 'important');
      section.style.setProperty('transform', getComputedStyle(section).transform, 'important');
    }
  }
  return { reached, atEnd, height: scroller.scrollHeight };
}

/** Runs in the page. Loads the lazy images that the screenshot will show, or whose size the markup leaves open. */
export async function loadLazyImages(shownHeight: number): Promise<void> {
  const needed = [...document.querySelectorAll<HTMLImageElement>('img[loading=lazy i]')].filter((image) => {
    if (image.complete || !image.checkVisibility()) return false;
    const sized = image.hasAttribute('width') && image.hasAttribute('height');
    return !sized || image.getBoundingClientRect().top + scrollY < shownHeight;
  });
  const loads = needed.map((image) => {
    image.loading = 'eager';
    return new Promise((resolve) => ['load', 'error'].forEach((type) => image.addEventListener(type, resolve)));
  });
  await Promise.all(loads);
}

/** Runs in the page. Returns to the top, lets sticky headers follow, and stops the page's timers. */
export async function returnAndFreeze(): Promise<void> {
  if (scrollY > 0) {
    scrollTo({ top: 0, behavior: 'instant' });
    const twoFrames = new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
    await Promise.race([twoFrames, new Promise((resolve) => setTimeout(resolve, 1000))]);
  }
  dispatchEvent(new Event('pagekin:freeze'));
}

/** Runs in the page. Whether much of the text that scrolled by is gone again, as a virtual list's rows are. */
export function hasDroppedRows(): boolean {
  const passed = [...((globalThis as World).passedTexts ?? [])];
  const text = document.body?.textContent ?? '';
  const gone = passed.filter((sample) => !text.includes(sample));
  return gone.length >= 3 && gone.length > passed.length / 4;
}
