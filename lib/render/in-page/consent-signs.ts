/** Runs in the page. Whether anything on screen could be a consent dialog, or the page itself could be one. */
export function showsConsentSigns(): boolean {
  const NAMES = ['cookie', 'consent', 'gdpr', 'privacy', 'cmp', 'onetrust', 'didomi', 'usercentrics', 'cky-'];
  const LEAST_AREA = 10_000;
  const FEW_ELEMENTS = 300;
  const named = NAMES.flatMap((name) => [`[id*="${name}" i]`, `[class*="${name}" i]`]);
  const onScreen = (element: Element): boolean => {
    const { width, height, top, bottom } = element.getBoundingClientRect();
    return width * height >= LEAST_AREA && top < innerHeight && bottom > 0;
  };
  const candidates = document.querySelectorAll(['dialog', '[role*=dialog]', '[aria-modal]', 'iframe', ...named].join());
  // A dialog's container often has no area of its own.
  if ([...candidates].some((element) => element.shadowRoot || [element, ...element.children].some(onScreen)))
    return true;
  return document.getElementsByTagName('*').length < FEW_ELEMENTS && /cookie/i.test(document.body?.innerText ?? '');
}
