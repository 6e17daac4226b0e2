export interface PageState {
  loading: DocumentReadyState;
  fontsLoading: boolean;
  /** Of the page, or of the panel that scrolls in its place. */
  height: number;
  elements: number;
  scripted: boolean;
  /** A timer or a meta refresh is about to fire. */
  expectsMore: boolean;
  /** Scripts have yet to fill the page: it shows nothing, or little but a spinner. */
  empty: boolean;
  /** The URLs of fetches that have been answered since the last probe, and whose bodies the page is not reading. */
  unread: string[];
}

/** Runs in the page. */
export function probe(): PageState {
  const BUSY = '[aria-busy=true], [role=progressbar], .loading, .is-loading';
  /** Wrappers have such names too, as in `ajax-loading` or `uploader`, but a spinner holds next to no text. */
  const SPINNER = '[class*=spinner i], [class*=loader i], [class*=loading i], [class*=skeleton i]';
  const SPINNER_CHARS = 100;
  const FEW_CHARS = 600;
  const FEW_ELEMENTS = 1500;
  const LONGEST_REFRESH_SECS = 5;
  const { body } = document;
  const elements = document.getElementsByTagName('*').length;
  const shown = (element: Element, minArea: number): boolean => {
    const { width, height, top } = element.getBoundingClientRect();
    return (
      width * height >= minArea &&
      top < innerHeight &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    );
  };
  const any = (selector: string, minArea: number, also = (_: HTMLElement): boolean => true): boolean =>
    [...document.querySelectorAll<HTMLElement>(selector)].some((element) => shown(element, minArea) && also(element));

  const unread: string[] = [];
  const noteUnread = (event: Event): number => unread.push(String((event as CustomEvent).detail));
  addEventListener('pagekin:unread', noteUnread);
  dispatchEvent(new Event('pagekin:responses'));
  removeEventListener('pagekin:unread', noteUnread);

  const timers = !dispatchEvent(new Event('pagekin:timers', { cancelable: true }));
  const refresh = document.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]')?.content ?? '';
  const leaving = parseFloat(refresh) <= LONGEST_REFRESH_SECS && /[;,]\s*\S/.test(refresh);
  const hasScripts =
    timers ||
    [...document.scripts].some(({ type }) => /^$|script|module/i.test(type)) ||
    body?.hasAttribute('onload') ||
    any('iframe, frame', (innerWidth * innerHeight) / 2);
  // A sandbox may forbid them, and our timers with them.
  const scripted = hasScripts && matchMedia('(scripting: enabled)').matches;

  const isEmpty = (): boolean => {
    const text = body?.innerText.trim() ?? '';
    if (text.length > FEW_CHARS) return false;
    // An `svg` has no `innerText`.
    const spins = any(SPINNER, 100, ({ innerText = '' }) => innerText.length <= SPINNER_CHARS);
    if (spins || any(BUSY, 100) || /^\W*(loading|please wait)\b.{0,30}$/im.test(text)) return true;
    if (text !== '' || any('img, svg, canvas, video, iframe, frame, input', 3000)) return false;
    // The text of shadow roots is not in `innerText`.
    return ![...document.querySelectorAll('body *')].some((element) => element.shadowRoot && shown(element, 3000));
  };

  let height = document.scrollingElement?.scrollHeight ?? 0;
  for (
    let panel = height > innerHeight * 1.25 ? null : document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    panel;
    panel = panel.parentElement
  ) {
    if (/auto|scroll/.test(getComputedStyle(panel).overflowY)) height = Math.max(height, panel.scrollHeight);
  }
  return {
    loading: document.readyState,
    fontsLoading: document.fonts.status === 'loading',
    height,
    elements,
    scripted,
    expectsMore: timers || leaving,
    empty: scripted && elements < FEW_ELEMENTS && isEmpty(),
    unread,
  };
}
