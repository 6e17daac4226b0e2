/**
 * Runs in every frame's own world, before its scripts. Takes WebRTC away, holds media still, and keeps track of the
 * timers that may still bring content. Our isolated world talks to it by events, so that the page gains no globals.
 */
export function installHooks(): void {
  /** Timers set this long after the markup is parsed are taken for polls and carousels. */
  const START_UP_MS = 300;
  const LONGEST_START_UP_TIMER_MS = 1200;
  const LONGEST_SCROLL_TIMER_MS = 300;

  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport'])
    Reflect.deleteProperty(window, name);
  // Playing costs much. A refused request would do worse, since the video would lose its size and its first frame.
  addEventListener('play', ({ target }) => target instanceof HTMLMediaElement && (target.playbackRate = 0), true);
  if (window !== top) return;
  // The real window may be tiny.
  Object.assign(window, { outerWidth: screen.width, outerHeight: screen.height });

  const now = performance.now.bind(performance);
  const {
    setTimeout: set,
    clearTimeout: clear,
    requestAnimationFrame: request,
    cancelAnimationFrame: cancel,
  } = window as Window;
  const due = new Map<number, number>();
  let startUpEnds = Infinity;
  let frozen = false;
  let observing = false;

  // What an observer puts off when it sees something scroll into view is as much due as what a scroll handler does.
  window.IntersectionObserver = class IntersectionObserver extends window.IntersectionObserver {
    constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
      super((entries, observer) => {
        observing = true;
        try {
          callback.call(observer, entries, observer);
        } finally {
          observing = false;
        }
      }, options);
    }
  };

  addEventListener('DOMContentLoaded', () => (startUpEnds = now() + START_UP_MS), { once: true });
  (window as Window).setTimeout = (handler, delay = 0, ...rest) => {
    if (frozen) return 0;
    const id = set(handler, delay, ...rest);
    const cause = window.event?.type;
    const startingUp = now() < startUpEnds || (cause === 'load' && window.event?.target === document);
    const scrolling = cause === 'scroll' || (observing && !startingUp);
    const longest = scrolling ? LONGEST_SCROLL_TIMER_MS : startingUp ? LONGEST_START_UP_TIMER_MS : -1;
    if (delay <= longest) due.set(id, now() + Number(delay));
    return id;
  };
  (window as Window).clearTimeout = (id) => {
    due.delete(id!);
    clear(id);
  };

  // The browser never reports the end of a response that nobody reads.
  const { fetch } = window;
  const responses = new Map<string, Response>();
  window.fetch = async (input, options) => {
    const response = await fetch(input, options);
    const asked = input instanceof Request ? input.url : new URL(input, document.baseURI).href;
    if (!frozen) responses.set(response.url || asked, response);
    return response;
  };
  addEventListener('pagekin:responses', () => {
    for (const [detail, { bodyUsed, body }] of responses)
      if (!bodyUsed && !body?.locked) dispatchEvent(new CustomEvent('pagekin:unread', { detail }));
    responses.clear();
  });

  addEventListener('pagekin:timers', (event) => {
    for (const [id, time] of due) if (time < now()) due.delete(id);
    if (due.size > 0) event.preventDefault();
  });
  // So that the screenshot shows what was measured.
  addEventListener('pagekin:freeze', () => {
    const RECENT = 20_000;
    frozen = true;
    for (let last = set(() => {}), id = Math.max(1, last - RECENT); id <= last; id++) clear(id);
    for (let last = request(() => {}), id = Math.max(1, last - RECENT); id <= last; id++) cancel(id);
  });
  for (const type of ['resize', 'scroll'])
    addEventListener(type, (event) => frozen && event.stopImmediatePropagation(), true);
}
