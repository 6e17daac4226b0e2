// One page in two states, rendered in Chromium, and what a comparison calls the difference.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { describePage, groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import { pairsOf } from '@/lib/site/compare/pairs';
import { comparedPageOf, whyGone } from '@/lib/site/compare/verdict';
import { page, picture, useSite } from '../render/support';
import { useComparing } from './support';

const site = useSite();
const comparing = useComparing();
const TEXT = [
  'The lock keeper opens the upper gates at seven, when the first barges come down from the mill with their flour.',
  'A passage takes twenty minutes, and costs nothing for any boat that holds a licence from the navigation.',
  'In a dry summer the pound above runs low, and then the lock is worked only twice between dawn and dusk.',
];
const story = ({ text = TEXT, style = '', menu = 'Home', price = '£12', more = '' } = {}) =>
  page(
    `<nav><a href="/">${menu}</a> <a href="/shop">Shop</a></nav><main><h1>The lock</h1><span>${price}</span><div>${text.map((one) => `<p>${one}</p>`).join('')}${more}</div></main>`,
    `<meta charset="utf-8"><style>${style}</style>`,
  );
const capture = (url, more = {}) => ({
  url,
  finalUrl: url,
  outcome: 'ok',
  title: 'The lock',
  pageType: 'article',
  ...more,
});
const snapshotOf = async (html) => (await site.render(html, { noPictures: true })).snapshot;

const compare = async (before, after) => (await comparing(before, after)).page;

const SERIF = 'body{font:22px monospace;color:#520}';
test.each([
  ['nothing', {}, ['same']],
  ['a menu’s words', { menu: 'Back to the front page' }, ['same']],
  ['the typeface', { style: SERIF }, ['restyled']],
  ['one link’s colour', { style: 'a{color:red}' }, ['restyled']],
  ['where the column stands', { style: 'main{width:600px;margin:auto}' }, ['restyled']],
  ['the order of paragraphs', { text: TEXT.toReversed() }, ['same']],
  ['a price', { price: '£15' }, ['edited']],
  ['a price and the typeface', { price: '£15', style: SERIF }, ['edited', 'restyled']],
  [
    'a paragraph for another',
    {
      text: [
        TEXT[0],
        TEXT[1],
        'Anglers may use the far bank from June until March, provided that they keep clear of both landing stages.',
      ],
    },
    ['edited'],
  ],
  ['a third of the text', { text: TEXT.slice(1) }, ['content-lost']],
  ['all of the text, and the typeface', { text: [], style: SERIF }, ['content-lost', 'restyled']],
  ['whether the text shows', { style: 'p{display:none}' }, ['content-lost']],
])('a change of %s', async (_, change, changes) => {
  const { changes: found, contentScore, designScore } = await compare(story(), story(change));
  expect(found).toEqual(changes);
  expect([contentScore > 0, designScore > 0]).toEqual([
    /edited|lost/.test(changes.join()),
    changes.includes('restyled'),
  ]);
});

test('a new theme’s labels are design, however long the title that they quote', async () => {
  const labels =
    '</div><section><h2>Five responses to “How the lock is worked in a dry summer”</h2><span>Filed under Locks</span></section><div>';
  expect((await compare(story(), story({ more: labels, style: SERIF }))).changes).toEqual(['restyled']);
  expect((await compare(story(), story({ more: labels }))).changes).toEqual(['edited']);
});

test('a label that is edited counts, though a colour changed too', async () => {
  const label = (text) => `</div><span class="note">${text}</span><div>`;
  const { changes } = await compare(
    story({ more: label('Open daily') }),
    story({ more: label('Closed daily'), style: SERIF }),
  );
  expect(changes).toEqual(['edited', 'restyled']);
});

test('figures that change places in a table are an edit', async () => {
  const table = (first, second) => `<table><tr><td>Length<td>${first} feet<tr><td>Width<td>${second} feet</table>`;
  expect((await compare(story({ more: table(72, 14) }), story({ more: table(14, 72) }))).changes).toEqual(['edited']);
});

test('the words that differ are quoted in their place', async () => {
  const { lost, added } = await compare(
    story(),
    story({ text: TEXT.map((one) => one.replace('twenty', 'forty five')) }),
  );
  expect(lost).toEqual([{ before: 'A passage takes ', words: 'twenty', after: ' minutes, and costs nothing for…' }]);
  expect(added).toMatchObject([{ words: 'forty five' }]);
});

test('repeated text, text without spaces and pictures can be lost too', async () => {
  const japanese = [
    '水門は朝七時に開き、最初の船が粉を積んで下ってきます。',
    '通過には二十分ほどかかり、料金はかかりません。',
  ];
  const pictures = picture(400, 300).repeat(3);
  for (const [old, now] of [
    [{ text: [TEXT[0], TEXT[0], TEXT[0]] }, { text: [TEXT[0]] }],
    [{ text: japanese }, { text: japanese.slice(1) }],
    [{ more: pictures }, {}],
  ])
    expect((await compare(story(old), story(now))).change).toBe('content-lost');
});

test('pages pair by path and through redirects', () => {
  const [live, staging] = ['https://live.test', 'http://staging.test:8080'];
  const before = [
    ...['/kept', '/moved', '/away', '/deleted', '/missed', '/slash'].map((path) => capture(live + path)),
    capture(`${live}/broken`, { outcome: 'http-error' }),
  ];
  const after = [
    ...['/kept', '/target', '/slash/', '/fresh'].map((path) => capture(staging + path)),
    capture(`${staging}/away`, { outcome: 'not-followed', finalUrl: 'https://other.test/' }),
    capture(`${staging}/deleted`, { outcome: 'http-error', httpStatus: 410 }),
  ];
  const checks = [
    capture(`${staging}/moved`, { finalUrl: `${staging}/target` }),
    capture(`${staging}/slash`, { finalUrl: `${staging}/slash/` }),
  ];
  const verdicts = pairsOf({ before, after, checks }).map((pair) =>
    comparedPageOf({ pair, gone: whyGone(pair) }, { findings: [] }),
  );
  expect(verdicts.map(({ change, path }) => `${change} ${path}`)).toEqual([
    'same /kept',
    'redirected /moved',
    'redirected /away',
    'gone /deleted',
    'gone /missed',
    'redirected /slash',
    'new /fresh',
  ]);
});

test('pages group by template, whatever the length of their content', async () => {
  const folder = new URL('groups/', import.meta.url);
  const pages = fs.readdirSync(folder).map(async (id) => {
    const snapshot = await snapshotOf(fs.readFileSync(new URL(id, folder), 'utf8'));
    return { id, url: null, descriptors: describePage(snapshot, TEMPLATE_KEYS) };
  });
  const groups = groupByTemplate(await Promise.all(pages));
  expect(groups.map(({ ids }) => ids.map((id) => id.split('-')[0]).join()).sort()).toEqual([
    'archive,archive,archive',
    'page,page,page',
  ]);
});
