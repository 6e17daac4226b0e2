// The faults that are planted: several forms for each rule. A form uses the page's own part where the site names one,
// and otherwise `give`s the page such a part, in both of its states.
import type { RuleName } from '@/lib/schemas';
import { NOT_FOUND, type Reply } from './saved-site';

/** Selectors for a site's own parts. */
export interface Parts {
  content: string;
  records?: string;
  price?: string;
  buy?: string;
}

export interface Planted {
  document: Document;
  content: HTMLElement;
  parts: Parts;
  /** Where the page is served now, and where it was at first. */
  address: string;
  oldAddress: string;
  /** A folder for this page's own files, and an address of another page. */
  folder: string;
  other: string;
  home: string;
  origin: string;
  headers: Record<string, string>;
}

export interface Fault {
  rule: RuleName;
  form: string;
  fits?(page: Planted): unknown;
  give?(page: Planted): unknown;
  plant?(page: Planted): unknown;
  /** Answers that change, by address. `page` is the page's own reply. */
  routes?(
    place: Pick<Planted, 'address' | 'oldAddress' | 'folder' | 'other' | 'home'>,
  ): Record<string, Reply | { as: string }>;
  /** The page is served here, and the site's links lead here. */
  movesTo?(address: string): string;
  robots?(address: string): string;
}

const all = ({ document }: Planted, selector: string): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(selector),
];
const remove = (selector: string) => (page: Planted) => all(page, selector).forEach((element) => element.remove());
const set = (selector: string, name: string, value: (page: Planted) => string) => (page: Planted) =>
  all(page, selector).forEach((element) => element.setAttribute(name, value(page)));
const css = (selector: string, rules: string) => set(selector, 'style', () => rules.replace(/;|$/g, ' !important;'));
const inHead = (html: (page: Planted) => string) => (page: Planted) =>
  page.document.head.insertAdjacentHTML('beforeend', html(page));
const inContent = (html: (page: Planted) => string) => (page: Planted) =>
  page.content.insertAdjacentHTML('afterbegin', html(page));
const both =
  (...steps: ((page: Planted) => unknown)[]) =>
  (page: Planted) =>
    steps.forEach((step) => step(page));
const own =
  (part: keyof Parts, given: string, act: (selector: string) => (page: Planted) => unknown) => (page: Planted) =>
    act(page.document.querySelector(given) ? given : page.parts[part]!)(page);
const unlessOwn = (part: keyof Parts, give: (page: Planted) => unknown) => (page: Planted) =>
  (page.parts[part] && all(page, page.parts[part]).length > 0) || give(page);
const redirect = (status: number, location: string): Reply => ({ status, headers: { location } });
const html = (body: string, status = 200): Reply => ({
  status,
  headers: { 'content-type': 'text/html; charset=utf-8' },
  body,
});
const SOFT_404 = html(
  '<title>Page not found</title><h1>Page not found</h1><p>Sorry, we could not find the page that you asked for.</p><a href="/">Home</a>',
);

const hasText = ({ content }: Planted): boolean =>
  content.textContent!.replace(/\s+/g, ' ').length > 900 && content.children.length > 3;
const ownHeadings = (page: Planted): HTMLElement[] =>
  all(page, 'h1').filter(
    (h1) =>
      page.document.title.includes(h1.textContent!.trim().slice(0, 15)) &&
      !h1.querySelector('a[href="/"], a[rel=home]') &&
      h1.textContent!.trim(),
  );
const isListing = (page: Planted): boolean => !!page.parts.records && all(page, page.parts.records).length >= 4;
const hasOwnTitle = ({ document }: Planted): boolean => document.title.length > 12;
const retitle = (title: (old: string) => string) => (page: Planted) =>
  all(page, 'title').forEach((element) => (element.textContent = title(element.textContent!)));
const onText =
  (act: (paragraph: HTMLElement) => unknown) =>
  ({ content }: Planted) =>
    [...content.children].forEach((child) => act(child as HTMLElement));

const CANONICAL = 'link[rel=canonical]';
const DESCRIPTION = 'meta[name=description]';
const JSON_LD = 'script[type="application/ld+json"]';
const canonical = both(
  remove(CANONICAL),
  inHead(({ origin, address }) => `<link rel="canonical" href="${origin}${address}">`),
);
const description = both(
  remove(DESCRIPTION),
  inHead(
    ({ folder }) =>
      `<meta name="description" content="All about number ${folder.replace(/\D/g, '')}, and why it matters.">`,
  ),
);
const jsonLd = inHead(
  () =>
    '<script type="application/ld+json">{"@context":"https://schema.org","@type":"Event","name":"Open day","offers":{"@type":"Offer","url":"/"}}</script>',
);
const languages = inHead(({ address }) =>
  ['de', 'fr']
    .map((tag) => `<link rel="alternate" hreflang="${tag}" href="https://${tag}.example.org${address}">`)
    .join(''),
);
const form = inContent(
  () =>
    '<form id="ask" method="post"><p><input name="n" placeholder="Name"></p><p><input type="email" name="e"></p><p><input name="t" placeholder="Phone"></p><p><textarea name="m"></textarea></p><button>Send</button></form>',
);
const button = unlessOwn(
  'buy',
  inContent(() => '<form method="post" action="/basket"><button id="buy" class="buy">Add to basket</button></form>'),
);
const price = unlessOwn(
  'price',
  inContent(({ folder }) => `<p class="price" id="cost">£1${folder.replace(/\D/g, '')}.50</p>`),
);
const picture = (more = '') =>
  inContent(
    ({ folder }) =>
      `<p><img id="shown" src="${folder}photo.svg" alt="The workshop" ${more || 'width="400" height="260"'}></p>`,
  );
const link = (target: (page: Planted) => string) =>
  inContent(
    (page) =>
      `<p>Before you come, please <a id="given" href="${target(page)}">read the visitors’ guide</a> with care.</p>`,
  );
const manual = link(({ folder }) => `${folder}guide.pdf`);
const fileFails =
  (name: string, reply: Reply): Fault['routes'] =>
  ({ folder }) => ({ [folder + name]: reply });
const rewrite = (change: (text: string) => string) => (selector: string) => (page: Planted) =>
  all(page, selector).forEach((element) => (element.textContent = change(element.textContent!)));
const cover =
  (style: string, tag = 'div') =>
  ({ content, folder }: Planted) => {
    content.setAttribute('style', 'position:relative');
    content.insertAdjacentHTML(
      'beforeend',
      `<${tag} src="${folder}photo.svg" style="position:absolute;left:0;top:0;width:100%;height:100%;max-height:600px;max-width:none;${style}"></${tag}>`,
    );
  };

// prettier-ignore
export const FAULTS: Fault[] = [
  { rule: 'gone', form: '404', routes: ({ address }) => ({ [address]: NOT_FOUND }) },
  { rule: 'gone', form: '500', routes: ({ address }) => ({ [address]: html('<h1>Fatal error</h1>', 500) }) },
  { rule: 'gone', form: 'an error page with status 200', routes: ({ address }) => ({ [address]: SOFT_404 }) },
  { rule: 'gone', form: 'a redirect loop', routes: ({ address }) => ({ [address]: redirect(301, address) }) },
  { rule: 'moved-without-redirect', form: 'to another folder', fits: hasText, movesTo: (address) => `/archive${address}`, routes: ({ oldAddress }) => ({ [oldAddress]: NOT_FOUND }) },
  { rule: 'moved-without-redirect', form: 'to a number', fits: hasText, movesTo: (address) => `/node/${address.length}7`, routes: ({ oldAddress }) => ({ [oldAddress]: html('Gone', 410) }) },
  { rule: 'moved-without-redirect', form: 'leaving an error page', fits: hasText, movesTo: (address) => `/p/${address.length}9`, routes: ({ oldAddress }) => ({ [oldAddress]: SOFT_404 }) },
  ...[302, 307].map((status): Fault => ({ rule: 'redirect-temporary', form: String(status), movesTo: (address) => `/t${address}`, routes: ({ oldAddress, address }) => ({ [oldAddress]: redirect(status, address) }) })),
  { rule: 'redirect-chain', form: 'two steps', movesTo: (address) => `/c${address}`, routes: ({ oldAddress, address, folder }) => ({ [oldAddress]: redirect(301, `${folder}a`), [`${folder}a`]: redirect(301, address) }) },
  { rule: 'redirect-chain', form: 'a redirect to a refresh', movesTo: (address) => `/c${address}`, routes: ({ oldAddress, address, folder }) => ({ [oldAddress]: redirect(308, `${folder}a`), [`${folder}a`]: html(`<meta http-equiv="refresh" content="0;url=${address}">`) }) },
  { rule: 'redirect-to-home', form: '301', routes: ({ oldAddress, address, home }) => ({ [oldAddress]: redirect(301, home), [address]: redirect(301, home) }) },
  { rule: 'redirect-to-home', form: 'by script', routes: ({ address, home }) => ({ [address]: html(`<script>location.replace("${home}")</script>`) }) },
  { rule: 'noindex', form: 'a robots tag', plant: inHead(() => '<meta name="robots" content="noindex, follow">') },
  { rule: 'noindex', form: 'a Googlebot tag of none', plant: inHead(() => '<meta name="GoogleBot" content="NONE">') },
  { rule: 'noindex', form: 'a header', plant: ({ headers }) => (headers['x-robots-tag'] = 'noindex') },
  { rule: 'noindex', form: 'a tag added by script', plant: inHead(() => `<script>document.head.insertAdjacentHTML('beforeend','<meta name=robots content=noindex>')</script>`) },
  { rule: 'robots-forbidden', form: 'for all', robots: (address) => `User-agent: *\nDisallow: ${address}$\n` },
  { rule: 'robots-forbidden', form: 'for Googlebot', robots: (address) => `User-agent: Googlebot\nDisallow: ${address}$\n` },
  { rule: 'canonical-changed', form: 'lost', give: canonical, plant: remove(CANONICAL) },
  { rule: 'canonical-changed', form: 'to the home page', give: canonical, plant: set(CANONICAL, 'href', ({ origin, home }) => origin + home) },
  { rule: 'canonical-changed', form: 'to another host', give: canonical, plant: set(CANONICAL, 'href', ({ address }) => `https://agency.example.net${address}`) },
  { rule: 'canonical-changed', form: 'new, to another page', give: remove(CANONICAL), plant: inHead(({ other }) => `<link rel="canonical" href="${other}">`) },
  { rule: 'title-lost', form: 'removed', fits: hasOwnTitle, plant: remove('title') },
  { rule: 'title-lost', form: 'a placeholder', fits: hasOwnTitle, plant: retitle(() => '{{ page.title }}') },
  { rule: 'title-lost', form: 'only the site’s name', fits: ({ document }) => /.{8} [-–|] ./.test(document.title), plant: retitle((old) => old.split(/\s[-–|]\s/).at(-1)!) },
  { rule: 'description-lost', form: 'removed', give: description, plant: remove(DESCRIPTION) },
  { rule: 'description-lost', form: 'emptied', give: description, plant: set(DESCRIPTION, 'content', () => '') },
  { rule: 'heading-lost', form: 'removed', fits: (page) => ownHeadings(page).length, plant: remove('h1') },
  { rule: 'heading-lost', form: 'hidden', fits: (page) => ownHeadings(page).length, plant: css('h1', 'display:none') },
  { rule: 'heading-lost', form: 'made a div', fits: (page) => ownHeadings(page).length, plant: (page) => ownHeadings(page).forEach((h1) => (h1.outerHTML = `<div style="font-size:32px">${h1.innerHTML}</div>`)) },
  { rule: 'structured-data-lost', form: 'removed', give: jsonLd, plant: remove(JSON_LD) },
  { rule: 'structured-data-lost', form: 'not valid', give: jsonLd, plant: rewrite((text) => text.replace(/"name":"Open/, '"name":"The "Open"'))(JSON_LD) },
  { rule: 'structured-data-lost', form: 'microdata', give: inContent(() => '<p id="data" itemscope itemtype="https://schema.org/Recipe"><span itemprop="name">Oat biscuits</span></p>'), plant: (page) => all(page, '#data')[0].removeAttribute('itemtype') },
  { rule: 'hreflang-lost', form: 'all', give: languages, plant: remove('link[hreflang]') },
  { rule: 'hreflang-lost', form: 'one', give: languages, plant: remove('link[hreflang=de]') },
  { rule: 'type-changed', form: 'shows the home page', fits: hasText, routes: ({ address, home }) => ({ [address]: { as: home } }) },
  { rule: 'type-changed', form: 'shows a contact form', fits: hasText, routes: ({ address }) => ({ [address]: html('<title>Contact us</title><h1>Contact us</h1><p>Write to us, or telephone 01632 960 001 on a weekday.</p><form method="post"><p><label>Name <input name="name"></label><p><label>Email <input type="email"></label><p><label>Message <textarea></textarea></label><p><button>Send message</button></form>') }) },
  { rule: 'content-lost', form: 'emptied', fits: hasText, plant: ({ content }) => (content.innerHTML = '') },
  { rule: 'content-lost', form: 'cut to its first third', fits: hasText, plant: ({ content }) => [...content.children].slice(Math.ceil(content.children.length / 3)).forEach((child) => child.remove()) },
  { rule: 'content-lost', form: 'hidden', fits: hasText, plant: onText((child) => child.setAttribute('style', 'display:none !important')) },
  { rule: 'content-lost', form: 'replaced by filler', fits: hasText, plant: ({ content }) => (content.innerHTML = `<p>${'Lorem ipsum dolor sit amet, consectetur adipiscing elit sed. '.repeat(content.textContent!.length / 70)}</p>`) },
  { rule: 'form-lost', form: 'removed', give: form, plant: remove('#ask') },
  { rule: 'form-lost', form: 'a bare shortcode', give: form, plant: (page) => (all(page, '#ask')[0].outerHTML = '<p>[contact-form id="7"]</p>') },
  { rule: 'form-lost', form: 'hidden', give: form, plant: css('#ask', 'display:none') },
  { rule: 'form-lost', form: 'its fields', give: form, plant: remove('#ask input') },
  { rule: 'control-lost', form: 'removed', give: button, plant: own('buy', '#buy', remove) },
  { rule: 'control-lost', form: 'disabled', give: button, plant: own('buy', '#buy', (selector) => set(selector, 'disabled', () => '')) },
  { rule: 'control-lost', form: 'transparent', give: button, plant: own('buy', '#buy', (selector) => css(selector, 'opacity:0')) },
  { rule: 'control-lost', form: 'off the screen', give: button, plant: own('buy', '#buy', (selector) => css(selector, 'position:absolute;left:-9999px')) },
  { rule: 'control-lost', form: 'a form’s submit button', give: form, plant: remove('#ask button') },
  { rule: 'price-lost', form: 'removed', give: price, plant: own('price', '#cost', remove) },
  { rule: 'price-lost', form: 'zero', give: price, plant: own('price', '#cost', rewrite((text) => text.replace(/\d[\d.,]*/, '0.00'))) },
  { rule: 'price-lost', form: 'NaN', give: price, plant: own('price', '#cost', rewrite((text) => text.replace(/\d[\d.,]*/, 'NaN'))) },
  { rule: 'price-lost', form: 'hidden', give: price, plant: own('price', '#cost', (selector) => css(selector, 'visibility:hidden')) },
  { rule: 'price-changed', form: 'in cents', give: price, plant: own('price', '#cost', rewrite((text) => text.replace(/(\d)[.,](\d\d)/, '$1$2'))) },
  { rule: 'price-changed', form: 'another currency', give: price, plant: own('price', '#cost', rewrite((text) => text.replace(/[£€]|CHF/, '$'))) },
  { rule: 'price-changed', form: 'one digit', give: price, plant: own('price', '#cost', rewrite((text) => text.replace(/\d/, (digit) => String((Number(digit) % 9) + 1)))) },
  { rule: 'records-lost', form: 'all', fits: isListing, plant: (page) => remove(page.parts.records!)(page) },
  { rule: 'records-lost', form: 'all but one', fits: isListing, plant: (page) => all(page, page.parts.records!).slice(1).forEach((record) => record.remove()) },
  { rule: 'records-lost', form: 'hidden', fits: isListing, plant: (page) => css(page.parts.records!, 'display:none')(page) },
  { rule: 'image-broken', form: '404', give: picture(), routes: fileFails('photo.svg', NOT_FOUND) },
  { rule: 'image-broken', form: 'a page in its place', give: picture(), routes: fileFails('photo.svg', SOFT_404) },
  { rule: 'image-broken', form: 'a wrong path, with no size', give: picture('class="photo"'), plant: set('#shown', 'src', ({ folder }) => `${folder}missing/photo.png`) },
  { rule: 'image-broken', form: 'a background', give: inContent(({ folder }) => `<div style="height:200px;background:url(${folder}photo.svg)"></div>`), routes: fileFails('photo.svg', NOT_FOUND) },
  { rule: 'resource-broken', form: 'a style sheet', give: inHead(({ folder }) => `<link rel="stylesheet" href="${folder}extra.css">`), routes: fileFails('extra.css', NOT_FOUND) },
  { rule: 'resource-broken', form: 'a script, with status 500', give: inHead(({ folder }) => `<script src="${folder}extra.js"></script>`), routes: fileFails('extra.js', html('', 500)) },
  { rule: 'resource-broken', form: 'a page in place of a style sheet', give: inHead(({ folder }) => `<link rel="stylesheet" href="${folder}extra.css">`), routes: fileFails('extra.css', SOFT_404) },
  { rule: 'link-broken', form: 'a file', give: manual, routes: fileFails('guide.pdf', NOT_FOUND) },
  { rule: 'link-broken', form: 'a file that leads home', give: manual, routes: ({ folder, home }) => ({ [`${folder}guide.pdf`]: redirect(302, home) }) },
  { rule: 'link-broken', form: 'a misspelt path', give: link(({ other }) => other), plant: set('#given', 'href', ({ folder }) => `${folder}missing/`) },
  { rule: 'link-changed', form: 'another file', give: manual, plant: set('#given', 'href', ({ folder }) => `${folder}old-guide.pdf`) },
  { rule: 'link-changed', form: 'the home page', give: link(({ other }) => other), plant: set('#given', 'href', ({ home }) => home) },
  { rule: 'link-changed', form: 'nowhere', give: link(({ other }) => other), plant: set('#given', 'href', () => '#') },
  { rule: 'link-to-staging', form: 'a link', give: link(({ other }) => other), plant: set('#given', 'href', ({ other }) => `https://staging.example.org${other}`) },
  { rule: 'link-to-staging', form: 'a picture on a developer’s machine', give: picture(), plant: set('#shown', 'src', ({ folder }) => `http://shop.local${folder}photo.svg`) },
  { rule: 'link-to-staging', form: 'a host’s preview', give: link(({ other }) => other), plant: set('#given', 'href', ({ other }) => `https://relaunch-x1.netlify.app${other}`) },
  { rule: 'overflow', form: 'a wide table', plant: inContent(() => '<div style="width:2200px;max-width:none;border:1px solid">Opening hours for each of the days of the week, and for all of the holidays in the year.</div>') },
  { rule: 'overflow', form: 'a wide column', fits: hasText, plant: ({ content }) => content.setAttribute('style', 'min-width:1900px') },
  { rule: 'covered', form: 'by a picture', fits: hasText, plant: cover('object-fit:cover', 'img') },
  { rule: 'covered', form: 'by a dark box', fits: hasText, plant: cover('background:#222') },
  { rule: 'covered', form: 'by a white box', fits: hasText, plant: cover('background:#fff') },
  { rule: 'text-unreadable', form: 'white on white', fits: hasText, plant: onText((child) => child.setAttribute('style', 'color:#fff !important;background:#fff')) },
  { rule: 'text-unreadable', form: 'dark on dark', fits: hasText, plant: onText((child) => child.setAttribute('style', 'color:#333 !important;background:#222')) },
  { rule: 'text-unreadable', form: 'nearly transparent', fits: hasText, plant: ({ content }) => content.setAttribute('style', 'opacity:.08') },
  { rule: 'text-unreadable', form: 'tiny', fits: hasText, plant: onText((child) => child.setAttribute('style', 'font-size:4px !important')) },
];
