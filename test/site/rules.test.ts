// Each rule on a page that is rendered in Chromium before and after a change.
import { expect, test } from 'vitest';
import { RULE_NAMES } from '@/lib/schemas';
import { checkSelector } from '@/lib/site/facts/passing';
import { picture } from '../render/support';
import { answer } from '../support/fixture-server';
import { useComparing } from './support';

const compare = useComparing();
const TEXT = [
  'This table is made of oak from the hills above the town, which dries for three years before anyone cuts it.',
  'Its top is oiled four times by hand, and takes neither wine nor hot dishes amiss. Six people sit at it in comfort.',
  'We bring it to your door within a month, and put it together for you in whichever room you choose.',
];
const PARTS = {
  title: '<title>The oak table | Joinery</title>',
  head: '<meta name="description" content="A table of oak."><link rel="canonical" href="/page">',
  data: '<script type="application/ld+json">{"@type":"Product","name":"The oak table"}</script>',
  languages: '<link rel="alternate" hreflang="de" href="https://de.example.org/">',
  viewport: '<meta name="viewport" content="width=device-width">',
  style: '',
  heading: '<h1>The oak table</h1>',
  photo: '<img src="/oak.svg" width="300" height="200" alt="The table">',
  price: '<p class="price">£420.00</p>',
  buy: '<form class="buy" method="post" action="/basket"><button>Add to basket</button></form>',
  text: TEXT.map((one) => `<p>${one}</p>`).join(''),
  link: '<p>See <a href="/care.pdf">how to care for it</a> before you order.</p>',
  form: '<form class="ask" method="post"><input placeholder="Name"><input type="email"><textarea></textarea><button>Send</button></form>',
  more: '',
};
function product(changes = {}) {
  const { title, head, data, languages, viewport, style, ...body } = { ...PARTS, ...changes };
  return `<!doctype html><html lang="en"><head>${title}${head}${data}${languages}${viewport}<style>body{margin:0;font:16px sans-serif}main{max-width:700px;margin:auto}${style}</style></head><body><nav><a href="/">Home</a></nav><main>${Object.values(body).join('')}</main></body></html>`;
}
const FILES = { '/oak.svg': answer(200, picture(300, 200), { 'content-type': 'image/svg+xml' }) };
const site = (changes, more = {}) => ({ ...FILES, '/page': product(changes), ...more });
const redirect = (status, location) => answer(status, '', { location });
const HOME =
  '<title>Joinery</title><h1>Furniture that lasts</h1><p>We have made tables and chairs in this valley since the railway came.</p>';
const listing = (count, from = 0) =>
  `<title>Tables</title><main><h1>All our tables</h1><ul style="display:grid;grid-template-columns:repeat(3,1fr)">${[
    'Oak',
    'Ash',
    'Elm',
    'Pine',
    'Beech',
    'Walnut',
    'Cherry',
    'Maple',
    'Birch',
    'Teak',
    'Larch',
    'Yew',
  ]
    .slice(from, from + count)
    .map(
      (wood) =>
        `<li>${picture(200, 150)}<h2><a href="/${wood}">${wood} table</a></h2><p>£${100 + wood.length}.00</p></li>`,
    )
    .join('')}</ul></main>`;
const CONTACT = `<title>Contact us</title><h1>Contact us</h1><p>Write to us, or telephone 01632 960 001 on a weekday.</p><form method="post"><label>Name <input name="name"></label><label>Email <input type="email"></label><label>Message <textarea></textarea></label><button>Send message</button></form>`;
const WORKING = { links: { '/care.pdf': 200 } };

const FAULTS = [
  ['gone', 'a 404', site({}, { '/page': answer(404, 'No') })],
  [
    'moved-without-redirect',
    'a new path',
    site(
      {},
      {
        '/page': answer(404, 'No'),
        '/tables/oak': product({
          head: '<meta name="description" content="Oak."><link rel="canonical" href="/tables/oak">',
        }),
      },
    ),
  ],
  ['redirect-temporary', 'a 302', site({}, { '/page': redirect(302, '/page/'), '/page/': answer(200, product()) })],
  [
    'redirect-chain',
    'two steps',
    site({}, { '/page': redirect(301, '/b'), '/b': redirect(301, '/page/'), '/page/': answer(200, product()) }),
  ],
  ['redirect-to-home', 'a 301', site({}, { '/page': redirect(301, '/'), '/': answer(200, HOME) })],
  ['noindex', 'a tag', site({ head: `${PARTS.head}<meta name="ROBOTS" content="none">` })],
  ['noindex', 'a header', site({}, { '/page': answer(200, product(), { 'x-robots-tag': 'googlebot: noindex' }) })],
  ['robots-forbidden', 'a new line', site(), { now: { robots: 'User-agent: *\nDisallow: /page' } }],
  ['canonical-changed', 'none', site({ head: '<meta name="description" content="A table of oak.">' })],
  ['canonical-changed', 'the home page', site({ head: PARTS.head.replace('"/page"', '"/"') })],
  ['title-lost', 'none', site({ title: '' })],
  ['title-lost', 'only the site’s name', site({ title: '<title>Joinery</title>' })],
  ['description-lost', 'none', site({ head: '<link rel="canonical" href="/page">' })],
  ['heading-lost', 'a div', site({ heading: '<div>The oak table</div>' })],
  ['structured-data-lost', 'bad JSON', site({ data: PARTS.data.replace('"}', '",}') })],
  ['hreflang-lost', 'none', site({ languages: '' })],
  ['content-lost', 'hidden text', site({ text: `<div hidden>${PARTS.text}</div>` })],
  ['content-lost', 'its one picture', site({ photo: '' })],
  ['content-lost', 'filler', site({ more: '<p>Lorem ipsum dolor sit amet.</p>' })],
  ['form-lost', 'a shortcode', site({ form: '<p>[form id=7]</p>' })],
  ['control-lost', 'removed', site({ buy: '' })],
  ['control-lost', 'hidden', site({ style: '.buy{visibility:hidden}' })],
  ['control-lost', 'disabled', site({ buy: PARTS.buy.replace('<button', '<button disabled') })],
  ['control-lost', 'deaf to clicks', site({ style: '.buy{pointer-events:none}' })],
  ['price-lost', 'removed', site({ price: '' })],
  ['price-lost', 'zero', site({ price: '<p class="price">£0.00</p>' })],
  ['price-changed', 'another currency', site({ price: '<p class="price">€420.00</p>' })],
  ['image-broken', 'a 404', site({}, { '/oak.svg': answer(404) })],
  ['image-broken', 'a page in its place', site({}, { '/oak.svg': answer(200, HOME) })],
  ['resource-broken', 'a script', site({ more: '<script src="/shop.js"></script>' })],
  ['link-broken', 'a file', site(), { now: { links: { '/care.pdf': 404 } } }],
  ['link-changed', 'another file', site({ link: PARTS.link.replace('care.pdf', 'care-2019.pdf') })],
  ['link-to-staging', 'a new link', site({ more: '<a href="https://staging.example.org/">Chairs</a>' })],
  ['overflow', 'a fixed width', site({ style: 'main{min-width:900px}' }), { device: 'mobile' }],
  ['overflow', 'no viewport tag', site({ viewport: '' }), { device: 'mobile' }],
  ['covered', 'by its picture', site({ style: 'img{position:absolute;top:0;left:0;width:1300px;height:860px}' })],
  ['text-unreadable', 'white on white', site({ style: 'main{color:#fff}' })],
  ['text-unreadable', 'in elements with no box', site({ style: 'main{color:#fff} main p{display:contents}' })],
];

test.each(FAULTS)('%s: %s', async (rule, _, after, { now, ...options } = {}) => {
  const { rules, page } = await compare(site(), after, { ...options, old: WORKING, now: { ...WORKING, ...now } });
  expect(rules).toEqual([rule]);
  expect(page.change).not.toBe('same');
});

test('records-lost: most of a grid, but not a grid with other products', async () => {
  expect((await compare(listing(6), listing(1))).rules).toContain('records-lost');
  expect((await compare(listing(6), listing(6, 6))).rules).toEqual([]);
});

test('type-changed: another page at the address', async () => {
  expect((await compare(site(), CONTACT)).rules).toContain('type-changed');
});

test('form-lost: a search box that a new theme lacks is reported once', async () => {
  const pages = (change) => ({ ...FILES, '/': change(product()), '/page': change(product()) });
  const before = pages((html) => html.replace('</nav>', '<form role="search"><input type="search"></form></nav>'));
  const rethemed = (html) =>
    html.replace('16px sans-serif', '19px serif').replace('<main>', '<div class="new"><main class="new">');
  const hit = async (after) =>
    (await compare(before, after)).pages.filter(({ findings }) => findings.length > 0).map(({ path }) => path);
  expect(await hit(pages(rethemed))).toEqual(['/']);
  expect(await hit(pages(String))).toEqual(['/', '/page']);
});

test('link-changed: not for a page of the same name in another folder', async () => {
  const linking = (href) => site({ link: PARTS.link.replace('/care.pdf', href) });
  expect((await compare(linking('/docs/docs/care.html'), linking('/docs/care/'))).rules).toEqual([]);
  expect((await compare(linking('/docs/docs/care.html'), linking('/docs/oil/'))).rules).toEqual(['link-changed']);
});

test('every rule has a test', () => {
  expect(new Set([...FAULTS.map(([rule]) => rule), 'records-lost', 'type-changed'])).toEqual(new Set(RULE_NAMES));
});

test('a finding has the old and the new value, and their places', async () => {
  const { page } = await compare(site(), site({ price: '<p class="price">£0.00</p>', style: 'h1{margin-top:300px}' }));
  const [{ before, after }] = page.findings;
  expect([before.value, after.value]).toEqual(['£420.00', '£0.00']);
  expect(after.box.y - before.box.y).toBeGreaterThan(250);
});

test.each([
  ['a new design', site({ style: 'body{font:20px serif;background:#123;color:#fed}a{color:#fc6}' })],
  [
    'an edit',
    site({ text: PARTS.text.replace('a month', 'six weeks'), title: '<title>Our oak table, for six</title>' }),
  ],
  [
    'one permanent redirect',
    site(
      {},
      { '/page': redirect(301, '/oak'), '/oak': answer(200, product({ head: PARTS.head.replace('/page', '/oak') })) },
    ),
  ],
  ['a link that follows its file', site({ link: PARTS.link.replace('/care.pdf', '/files/care.pdf') })],
  ['a button’s words', site({ buy: PARTS.buy.replace('Add to basket', 'Buy now') })],
  ['white text on a dark picture', site({ style: 'main{color:#fff;background:url(/oak.svg)}a{color:#fff}' })],
  [
    'a clear picture over the text',
    site({ more: '<svg style="position:absolute;inset:0" width="1300" height="700"></svg>' }),
  ],
  [
    'noindex for another crawler',
    site({}, { '/page': answer(200, product(), { 'x-robots-tag': 'otherbot: noindex' }) }),
  ],
  ['a tutorial’s link', site({ more: '<a href="http://localhost:8080/">http://localhost:8080/</a>' })],
  [
    'a font host that cannot be reached',
    site({ more: '<link rel="stylesheet" href="https://fonts.example.org/a.css">' }),
  ],
])('%s is no finding', async (_, after) => {
  expect((await compare(site(), after)).rules).toEqual([]);
});

const slides = (shown, classes) =>
  `<div class="${classes}">${['Made to measure in any length.', 'Delivered free within the county.'].map((text, at) => `<div style="display:${at === shown ? 'block' : 'none'}"><p>${text}</p></div>`).join('')}</div>`;
test.each([
  ['a carousel', slides(0, 'carousel'), slides(1, 'carousel')],
  ['slides with no name', slides(0, 'x'), slides(1, 'x')],
  [
    'a toast',
    '',
    '<div class="toast" style="position:fixed;top:400px;left:300px;padding:40px;background:#000;color:#fff">Saved to your list of wishes</div>',
  ],
  ['a relative time', '<p>Last sold 5 minutes ago</p>', '<p>Last sold about an hour ago</p>'],
  ['a shuffled list', '<ul><li>Oak, £5<li>Ash, £7</ul>', '<ul><li>Ash, £7<li>Oak, £5</ul>'],
  ['what was broken before', '<img src="/no.png" alt="None">', '<img src="/no.png" alt="None">'],
])('%s leaves a page the same', async (_, before, after) => {
  expect((await compare(site({ more: before }), site({ more: after }))).page).toMatchObject({
    changes: ['same'],
    findings: [],
  });
});

test('a selector covers the rest, and one that matches nothing is named', async () => {
  const [before, after] = [3, 8].map((count) =>
    site({ more: `<p data-live><span>${count} left, at £${count}9</span></p>` }),
  );
  expect((await compare(before, after)).page.changes).toEqual(['edited']);
  const { page, idleSelectors } = await compare(before, after, { ignore: ['main > [data-live]', '#clock'] });
  expect([page.changes, idleSelectors]).toEqual([['same'], ['#clock']]);
  for (const selector of ['p[', 'p >', '[style]', 'p::before'])
    expect(() => checkSelector(selector)).toThrow('cannot be used');
});

test('what an older capture cannot answer is not checked', async () => {
  const broken = site({}, { '/oak.svg': answer(404) });
  const { page, verdict } = await compare(broken, broken, { old: { ...WORKING, older: true }, now: WORKING });
  expect(page).toMatchObject({ findings: [], notChecked: expect.arrayContaining(['hreflang-lost', 'image-broken']) });
  expect(verdict).toMatch(/could not be checked/);
});

test('a folder in which nearly every file is missing is one cause', async () => {
  const pictures = Array.from(
    { length: 12 },
    (_, at) => `<img src="/media/${at}.svg" width="50" height="50" alt="A leg">`,
  );
  const { causes } = await compare(site(), site({ more: pictures.join('') }, { '/media/0.svg': FILES['/oak.svg'] }));
  expect(causes.map(({ cause }) => cause)).toEqual(['broken: /media/*']);
});

test('one fix is one cause: a template’s price, a missing file, or a page with the links to it', async () => {
  const pages = (changes) =>
    Object.fromEntries(
      ['a', 'b', 'c'].map((name) => [
        `/${name}`,
        product({ head: '', more: '<a href="/">Shop</a> <a href="/about">About us</a>', ...changes }),
      ]),
    );
  const { causes, verdict } = await compare({ ...FILES, ...pages(), '/about': HOME }, pages({ price: '' }));
  expect(causes.map(({ title, findings }) => [title, findings])).toEqual([
    ['/about is gone, and 3 more pages link to it.', 4],
    ['3 of the 4 pages of the template “Page” have lost their price.', 3],
    ['/oak.svg cannot be loaded, which affects 3 pages.', 3],
  ]);
  expect(verdict).toBe('Not ready: 10 errors on 4 of 4 pages, from 3 causes.');
});

test('a menu that waits behind the page is not covered', async () => {
  const drawer =
    'nav{position:absolute;top:0;left:0}main{position:relative;z-index:1;max-width:none;padding:1px;background:#fff}';
  const page = product({ style: drawer }).replace('Home', 'Home Tables Chairs Shelves Our workshop Delivery Contact');
  const withMenu = site({}, { '/page': page });
  expect((await compare(site(), withMenu, { old: WORKING, now: WORKING })).rules).toEqual([]);
});
