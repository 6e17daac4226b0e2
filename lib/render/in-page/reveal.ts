/** Runs in the page. Shows what waits for an animation, for scrolling, or for a script that will never run. */
export function reveal(scriptsOff: boolean): void {
  const { body, documentElement: root } = document;
  if (!body) return;
  const force = (element: HTMLElement, name: string, value: string): void => {
    element.style.setProperty('transition', 'none', 'important');
    element.style.setProperty(name, value, 'important');
  };
  const show = (element: HTMLElement): void => {
    const { display, visibility, opacity } = getComputedStyle(element);
    if (display === 'none') force(element, 'display', 'block');
    if (visibility !== 'visible') force(element, 'visibility', 'visible');
    if (opacity === '0') force(element, 'opacity', '1');
  };

  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      // It is endless. Its first frame is the only one that is the same on every run.
      animation.pause();
      animation.currentTime = 0;
    }
  }

  if (scriptsOff) {
    show(root);
    show(body);
    if (body.innerText.trim().length < 200) {
      const chars = (element: Element): number =>
        element.matches('script, style, template, svg, select')
          ? 0
          : [...element.childNodes].reduce(
              (sum, node) =>
                sum + (node instanceof Text ? node.data.trim().length : node instanceof Element ? chars(node) : 0),
              0,
            );
      // Next to nothing shows, so open the wrappers that hold most of the text.
      const most = Math.max(500, chars(body) / 2);
      for (let wrapper: Element | undefined = body; wrapper instanceof HTMLElement;) {
        show(wrapper);
        wrapper = [...wrapper.children].find((child) => chars(child) > most);
      }
    }
  }

  const skipped: HTMLElement[] = [];
  const waiting: HTMLElement[] = [];
  const visit = (parent: Element): void => {
    for (const element of parent.children) {
      if (!(element instanceof HTMLElement)) continue;
      const style = getComputedStyle(element);
      if (style.display === 'none') continue;
      if (style.contentVisibility === 'auto') skipped.push(element);
      if (scriptsOff && (style.opacity === '0' || style.visibility === 'hidden')) {
        const inFlow = style.position === 'static' || style.position === 'relative';
        const entering =
          element.matches('[data-aos], [data-sal], [data-w-id], .wow, .elementor-invisible') ||
          (element.style.opacity === '0' && element.style.transform.startsWith('translateY')) ||
          /animat|reveal|fade-?(in|up)|lazy/i.test(element.className);
        if (!inFlow || !entering || element.matches('nav *, li ul')) continue;
        waiting.push(element);
      }
      visit(element);
    }
  };
  visit(body);
  for (const element of skipped) force(element, 'content-visibility', 'visible');
  for (const element of waiting) {
    force(element, 'opacity', '1');
    force(element, 'visibility', 'visible');
    if (!element.matches('img')) force(element, 'transform', 'none');
  }
}
