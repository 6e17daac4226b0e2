/**
 * Runs in the page. Removes consent dialogs, their backdrops and the scroll lock that comes with them.
 * Where scripts are off, it also removes loading screens, which nothing else would.
 */
export function removeOverlays(scriptsOff: boolean): { consent: boolean } {
  const NAMED =
    /cookie|consent|gdpr|onetrust|didomi|usercentrics|sp_message|truste|cybot|qc-cmp|cmpbox|osano|iubenda|cky-|cc-window/i;
  const TOPIC =
    /cookie|consent|einwilligung|datenschutz|privacy (choices|settings|preferences)|your privacy|vie privée|privacidad|куки|クッキー/i;
  const AGREE =
    /accept|agree|allow|got it|understand|reject|decline|dismiss|continue|close|\bok(ay)?\b|akzept|zustimm|einverstanden|ablehnen|acept|accett|aceit|akkoord|godkänn|zgadzam|приня|соглас|同意|^\s*[×x✕]\s*$/i;
  const { body, documentElement: root } = document;
  if (!body) return { consent: false };

  const floating: { element: HTMLElement; covers: boolean }[] = [];
  const visit = (parent: ParentNode): void => {
    for (const element of parent.children) {
      if (!(element instanceof HTMLElement)) continue;
      const { display, position } = getComputedStyle(element);
      if (display === 'none') continue;
      const dialog = element.matches('dialog, [role=dialog], [role=alertdialog], [aria-modal=true]');
      if (position === 'fixed' || position === 'sticky' || (position === 'absolute' && (dialog || parent === body))) {
        const box = element.getBoundingClientRect();
        const onScreen = box.bottom > 0 && box.right > 0 && box.left < innerWidth && box.top < innerHeight;
        if (onScreen && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
          floating.push({ element, covers: box.width >= innerWidth * 0.95 && box.height >= innerHeight * 0.95 });
        }
      }
      if (element.shadowRoot) visit(element.shadowRoot);
      visit(element);
    }
  };
  visit(body);
  if (floating.length === 0) return { consent: false };

  const asksConsent = (element: HTMLElement): boolean => {
    if (element.querySelector('input[type=password], main, article, nav')) return false;
    const frame = element.matches('iframe') ? element : element.querySelector('iframe');
    const names = [element, frame].map((named) => ['id', 'class', 'title', 'src'].map((at) => named?.getAttribute(at)));
    const named = NAMED.test(names.join());
    if (!named && !TOPIC.test(element.textContent)) return false;
    const text = element.innerText.trim();
    if (named && frame && text.length < 100) return true;
    if (!TOPIC.test(text) || text.length < 25) return false;
    const controls = [...element.querySelectorAll<HTMLInputElement>('button, a, input, [role=button]')].filter(
      (control) => control.checkVisibility(),
    );
    if (controls.filter((control) => control.matches('a')).length > 15) return false;
    const labels = controls.map((control) => control.innerText || control.value || control.ariaLabel || '');
    return named || labels.some((label) => label.length < 50 && AGREE.test(label));
  };
  const dialogs = floating.map(({ element }) => element).filter(asksConsent);
  const outermost = dialogs.filter((dialog) => !dialogs.some((other) => other !== dialog && other.contains(dialog)));
  const covers = floating.filter(({ covers }) => covers).map(({ element }) => element);
  if (outermost.length === 0 && !(scriptsOff && covers.length > 0)) return { consent: false };

  // A dialog with nothing behind it is the page.
  const ownText = outermost.filter((dialog) => body.contains(dialog)).map((dialog) => dialog.innerText.trim());
  if (body.innerText.trim().length - ownText.join('').length < 40) return { consent: false };

  const inFront = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  for (const dialog of outermost) dialog.remove();
  const veils = covers.filter(
    (cover) =>
      cover.isConnected &&
      cover.innerText.trim().length < 30 &&
      !cover.querySelector('iframe, video, input') &&
      inFront.slice(0, 8).includes(cover) &&
      (cover.contains(document.elementFromPoint(innerWidth / 2, innerHeight / 2)) || NAMED.test(cover.className)) &&
      (getComputedStyle(cover).position === 'fixed' || /load|overlay|backdrop/i.test(cover.id + cover.className)),
  );
  for (const veil of veils) veil.remove();

  if (outermost.length + veils.length > 0) {
    for (const locked of [root, body]) {
      const { overflowY, position } = getComputedStyle(locked);
      if (overflowY === 'hidden') locked.style.setProperty('overflow', 'visible', 'important');
      if (position === 'fixed') locked.style.setProperty('position', 'static', 'important');
    }
  }
  return { consent: outermost.length > 0 };
}
