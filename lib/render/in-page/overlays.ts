import type { Note } from '@/lib/snapshot';

/**
 * Runs in the page. Removes dialogs that lie over it, with their veils and the scroll lock that comes with them.
 * A dialog is known by where it lies and what it holds. Its words only choose the note.
 * Where scripts are off, it also removes loading screens, which nothing else would.
 * Given `listed`, it changes nothing, and lists there what it would remove.
 */
export function removeOverlays(scriptsOff: boolean, listed?: Element[]): Note[] {
  const CONSENT_NAME =
    /cookie|consent|gdpr|onetrust|didomi|usercentrics|sp_message|truste|cybot|qc-cmp|cmpbox|osano|iubenda|cky-|cc-window|cc-main|klaro|tarteaucitron/i;
  const CONSENT_TOPIC =
    /cookie|consent|einwilligung|datenschutz|privacy (choices|settings|preferences)|your privacy|vie privée|privacidad|eväste|kakor|informasjonskaps|ciastecz|süti|sīkdat|slapuk|küpsis|kolačić|piškot|çerez|бисквитк|куки|クッキー|쿠키|คุกกี้|עוגיות|تعريف الارتباط/i;
  const AGREE = /accept|agree|allow|got it|reject|decline|\bok(ay)?\b|akzept|zustimm|acept|accett|aceit/i;
  const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
  const BUTTON =
    'button, [role=button], [onclick], input[type=button], input[type=submit], a:not([href]), a[href^="#"], a[href^="javascript" i]';
  /** The window is probed at this many points across and down. */
  const GRID = 5;
  const { body, documentElement: root } = document;
  if (!body) return [];

  const parentOf = (node: Node): Element | null =>
    node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;
  const holds = (outer: Element, inner: Node | null): boolean =>
    inner !== null && (inner === outer || holds(outer, parentOf(inner)));
  const shows = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isOnScreen = ({ top, bottom, left, right }: DOMRect): boolean =>
    bottom > 0 && right > 0 && left < innerWidth && top < innerHeight;
  const covers = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    return width >= innerWidth * 0.95 && height >= innerHeight * 0.8;
  };

  const floating: HTMLElement[] = [];
  const shadowHosts: Element[] = [];
  const visit = (parent: ParentNode): void => {
    for (const element of parent.children) {
      if (!(element instanceof HTMLElement)) continue;
      const { display, position } = getComputedStyle(element);
      if (display === 'none') continue;
      const floats =
        position === 'absolute' ? parent === body || element.matches(DIALOG) : /fixed|sticky/.test(position);
      if (floats && shows(element)) floating.push(element);
      if (element.shadowRoot) shadowHosts.push(element);
      if (element.shadowRoot) visit(element.shadowRoot);
      visit(element);
    }
  };
  visit(body);
  if (floating.length === 0) return [];

  const scopesIn = (element: Element): ParentNode[] => [
    element,
    ...shadowHosts.filter((host) => holds(element, host)).map((host) => host.shadowRoot!),
  ];
  const shownIn = (element: Element, selector: string): HTMLElement[] =>
    [
      ...(element.matches(selector) ? [element as HTMLElement] : []),
      ...scopesIn(element).flatMap((scope) => [...scope.querySelectorAll<HTMLElement>(selector)]),
    ].filter(shows);
  const has = (element: Element, selector: string): boolean => shownIn(element, selector).length > 0;
  const texts = new Map<Element, string>();
  const textOf = (element: HTMLElement): string => {
    if (!texts.has(element)) {
      const parts = scopesIn(element).flatMap((scope) => (scope === element ? element : [...scope.children]));
      const shown = parts.filter((part) => part instanceof HTMLElement && !part.matches('style, script'));
      texts.set(
        element,
        shown
          .map((part) => (part as HTMLElement).innerText.trim())
          .join('\n')
          .trim(),
      );
    }
    return texts.get(element)!;
  };
  const isNamedForConsent = (element: HTMLElement): boolean => {
    const named = [element, element.querySelector('iframe')];
    return CONSENT_NAME.test(
      named.map((one) => ['id', 'class', 'title', 'src'].map((at) => one?.getAttribute(at))).join(),
    );
  };
  const isAboutConsent = (element: HTMLElement): boolean =>
    [element, ...floating.filter((outer) => holds(outer, element))].some(isNamedForConsent) ||
    CONSENT_TOPIC.test(textOf(element));

  /** An app's frame and a sign-in box float too, but they are what the visitor came for. */
  const isThePage = (element: HTMLElement): boolean => {
    const [own, all] = [textOf(element).length, textOf(body).length];
    if (all - own < 40 || has(element, 'main, [role=main]')) return true;
    if (has(element, 'input[type=password]')) return all - own < 1500;
    if (own <= all / 2 || own <= 600 || isNamedForConsent(element)) return false;
    // A long dialog may outweigh a short page. But a post that opens over a feed is what the URL names.
    const dialog = shownIn(element, DIALOG).find((one) => textOf(one).length > own * 0.9);
    return !dialog || (has(dialog, 'h1, article') && !isAboutConsent(dialog));
  };

  /** Whether some of the page's own text lies in the window, outside these layers. */
  const hasTextBehind = (layers: HTMLElement[]): boolean => {
    const range = new Range();
    const behind = floating.filter((other) => covers(other) && layers.some((layer) => isTwin(layer, other)));
    for (const scope of scopesIn(body)) {
      const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (!node.nodeValue?.trim() || [...layers, ...behind].some((layer) => holds(layer, node))) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        const holder = parentOf(node)!;
        const isPinned = floating.some((other) => holds(other, holder) && !isThePage(other));
        if (box.width > 1 && isOnScreen(box) && shows(holder) && !isPinned) return true;
      }
    }
    return false;
  };
  /** The slides of a presentation lie on top of each other. */
  const isTwin = (layer: Element, other: Element): boolean =>
    layer !== other &&
    layer.tagName === other.tagName &&
    layer.classList[0] === other.classList[0] &&
    textOf(other as HTMLElement) !== '';

  const layerAt = (x: number, y: number): HTMLElement | undefined => {
    let hit = document.elementFromPoint(x, y);
    for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
    return floating.find((element) => holds(element, hit) && !isThePage(element));
  };

  /** The floating layers that take the clicks meant for the page. Empty if any part of the page can be reached. */
  const blockingLayers = (): HTMLElement[] => {
    const hits = new Map<HTMLElement, number>();
    for (let at = 0; at < GRID ** 2; at++) {
      const [x, y] = [((at % GRID) + 0.5) * (innerWidth / GRID), (Math.floor(at / GRID) + 0.5) * (innerHeight / GRID)];
      const layer = layerAt(x, y);
      if (layer) hits.set(layer, (hits.get(layer) ?? 0) + 1);
    }
    if ([...hits.values()].reduce((sum, count) => sum + count, 0) < GRID ** 2 - 2) return [];
    // A small box may lie between the points.
    for (const element of floating) {
      const { x, y, width, height } = element.getBoundingClientRect();
      if (y > 0 && !hits.has(element) && layerAt(x + width / 2, y + height / 2) === element) hits.set(element, 0);
    }
    // The site's own header or side bar may lie above the veil.
    return [...hits]
      .filter(([layer, count]) => count > GRID || !has(layer, 'nav, header') || has(layer, DIALOG))
      .map(([layer]) => layer);
  };

  /** A dialog or a bar that leaves the rest of the page usable. */
  const isNotice = (element: HTMLElement): boolean => {
    const box = element.getBoundingClientRect();
    const isDialog = element.matches(DIALOG);
    if (!isOnScreen(box) || box.width * box.height === 0) return false;
    if (!isDialog && has(element, 'nav, h1, input[type=password]')) return false;
    const text = textOf(element);
    const links = shownIn(element, 'a[href]');
    if (isNamedForConsent(element) && text.length < 100 && has(element, 'iframe')) return !isThePage(element);
    if (text.length < 25 || links.length > 15) return false;
    const buttons = shownIn(element, BUTTON);
    if (CONSENT_TOPIC.test(text)) {
      const agrees = [...buttons, ...links].some((one) => AGREE.test(one.innerText) && one.innerText.length < 50);
      if (agrees || isNamedForConsent(element)) return !isThePage(element);
    }
    if (buttons.length === 0 || getComputedStyle(element).position !== 'fixed') return false;
    const isBar = innerHeight - box.bottom < 100 && box.height < innerHeight * 0.6 && links.length <= 5;
    const hasSentence = text
      .split('\n')
      .some((line) => line.length > 90 || /\p{L}.{15,}[.。!।؟?]\s*($|\p{L})/u.test(line));
    // A shop pins its price and its button there, and some sites their footer.
    return (isDialog || (isBar && hasSentence && !/[\p{Sc}©]/u.test(text))) && !isThePage(element);
  };

  const layers = blockingLayers();
  const isBlocked = layers.some((layer) => has(layer, DIALOG)) || (layers.length > 0 && hasTextBehind(layers));
  const asking = isBlocked ? layers.filter((layer) => has(layer, `${BUTTON}, a, input, iframe`)) : [];
  const dialogs = [...new Set([...asking, ...floating.filter(isNotice)])];
  const outermost = dialogs.filter((dialog) => !dialogs.some((other) => other !== dialog && holds(other, dialog)));
  const isVeil = (layer: HTMLElement): boolean =>
    textOf(layer).length < 30 &&
    !has(layer, 'iframe, video, input') &&
    (getComputedStyle(layer).position === 'fixed' || /load|overlay|backdrop/i.test(layer.id + layer.className));
  // A dialog's own wrapper may fill the window and take the clicks, with its veil underneath.
  const isBackdrop = (layer: HTMLElement): boolean =>
    isBlocked &&
    covers(layer) &&
    !layer.childElementCount &&
    /backdrop|overlay|mask|scrim|veil|dimmer/i.test(layer.id + layer.className);
  const veils =
    outermost.length > 0 || scriptsOff ? [...new Set([...layers, ...floating.filter(isBackdrop)])].filter(isVeil) : [];
  if (outermost.length + veils.length === 0) return [];

  const notes = outermost.map((dialog): Note => (isAboutConsent(dialog) ? 'consent-removed' : 'dialog-removed'));
  if (listed?.push(...outermost, ...veils)) return [...new Set(notes)];
  for (const layer of [...outermost, ...veils]) layer.remove();
  for (const locked of [root, body]) {
    const { overflowY, position } = getComputedStyle(locked);
    if (/hidden|clip/.test(overflowY)) locked.style.setProperty('overflow', 'visible', 'important');
    if (position === 'fixed') locked.style.setProperty('position', 'static', 'important');
  }
  for (const behind of body.querySelectorAll<HTMLElement>(':scope > *, :scope > * > *')) {
    if (!isBlocked || !getComputedStyle(behind).filter.includes('blur') || !behind.innerText?.trim()) continue;
    behind.style.cssText += ';transition:none!important;filter:none!important';
  }
  return [...new Set(notes)];
}
