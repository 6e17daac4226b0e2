import { describe, expect, test } from 'vitest';
import { extractRecords } from '@/lib/analyse/content';
import { recordLines } from '@/lib/formats/records';
import { dateFinder, settleDates } from '@/lib/segment/dates';
import { rankSeparators } from '@/lib/segment/records/separator';
import { visibleTree } from '@/lib/segment/tree';
import { el, snapshotOf } from '../support/snapshots';
import { article, card, grid, INLINE, link, listingOf, sitePage, STORY } from './pages';

const NAMES = ['Summit', 'Commuter', 'Traverse', 'Harbour'];
const row = (at, height = 20) => [0, 100 * at, 800, height];
const recordsIn = (tag, children) => listingOf(snapshotOf([el(tag, [0, 0, 800, 700], children)]));
const column = (records, field) => records.map((record) => record[field]);

/** Each has a bold name, a line break and some words, and a rule follows it. */
const notices = NAMES.flatMap((name, at) => [
  el('b', row(at), [name], { style: { display: 'inline', fontWeight: 700 } }),
  el('br', row(at)),
  el('span', row(at + 0.3), [`Lost near the old mill on 1${at} March 2024. Please call the office.`], INLINE),
  el('hr', row(at + 0.8, 2)),
]);

describe('the separator', () => {
  const rank = (children, fieldCounts = []) =>
    rankSeparators(visibleTree(snapshotOf([el('div', [0, 0, 800, 700], children)])).nodes[3], fieldCounts);
  // Three `h2`, each with two `p` of 10 and 30 letters.
  const sections = [0, 1, 2].flatMap((at) => [
    el('h2', row(at), ['Title']),
    el('p', row(at + 0.3), ['x'.repeat(10)]),
    el('p', row(at + 0.6), ['x'.repeat(30)]),
  ]);

  test('combines the heuristics’ certainties as a + b - ab', () => {
    // `h2` is first by its pairs, its deviation and its name, and second by its count. `p` is the reverse.
    expect(rank(sections)).toEqual([
      { tag: 'H2', certainty: expect.closeTo(1 - 0.225 * 0.345 * 0.04 * 0.675, 6) },
      { tag: 'P', certainty: expect.closeTo(1 - 0.875 * 0.775 * 0.96 * 0.51, 6) },
    ]);
  });

  test('gains from occurring as often as the fields do', () => {
    const doubt = (fieldCounts) => 1 - rank(sections, fieldCounts).find(({ tag }) => tag === 'P').certainty;
    expect(doubt([6, 6]) / doubt([])).toBeCloseTo(1 - 0.845);
    expect(doubt([3, 3]) / doubt([])).toBeCloseTo(1 - 0.125);
  });
});

describe('records', () => {
  test('of a grid have their fields and boxes, and the menus have none', () => {
    const records = listingOf(sitePage(grid(NAMES)));
    expect(column(records, 'title')).toEqual(NAMES);
    expect(records[3]).toEqual({
      title: 'Harbour',
      url: 'https://example.test/',
      image: 'https://example.test/Harbour.jpg',
      price: '$10.00',
      amount: 10,
      currency: null,
      date: null,
      text: 'Harbour $10.00',
      box: { x: 100, y: 420, width: 250, height: 280 },
    });
  });

  test('between rules need no element around them', () => {
    const records = recordsIn('div', [...notices, el('div', row(5), ['Page 1 of 9'])]);
    expect(column(records, 'title')).toEqual(NAMES);
    expect(column(records, 'date')).toEqual(['2024-03-10', '2024-03-11', '2024-03-12', '2024-03-13']);
  });

  test('of a description list are each a term with its descriptions', () => {
    const records = recordsIn(
      'dl',
      NAMES.flatMap((name, at) => [
        el('dt', row(at), [link(row(at), name, `/${name}`)]),
        el('dd', row(at + 0.3), [`All about the ${name}.`]),
        ...(at === 1 ? [el('dd', row(at + 0.6), ['Sold out.'])] : []),
      ]),
    );
    expect(column(records, 'url')).toEqual(NAMES.map((name) => `https://example.test/${name}`));
    expect(records[1].text).toBe('Commuter All about the Commuter. Sold out.');
  });

  test('of a table are its rows, without its heading', () => {
    const cells = (tag, at, texts) =>
      el(
        'tr',
        row(at),
        texts.map((text, x) => el(tag, [400 * x, 100 * at, 400, 20], [text])),
      );
    const rows = NAMES.map((name, at) => cells('td', at + 1, [`The ${name} Act`, `${10 + at}/02/2020`]));
    const records = recordsIn('table', [cells('th', 0, ['Law', 'Passed']), ...rows]);
    expect(column(records, 'title')).toEqual(NAMES.map((name) => `The ${name} Act`));
    expect(records[0].date).toBe('2020-02-10');
  });

  test('that take two rows each are joined', () => {
    const rows = NAMES.flatMap((name, at) => [
      el('tr', row(at), [
        el('td', row(at), [el('b', row(at), [link(row(at), `The ${name} is back`, `/${name}`)], INLINE)]),
      ]),
      el('tr', row(at + 0.3), [el('td', row(at + 0.3), [link(row(at + 0.3), `${at + 2} days ago`, `/talk/${name}`)])]),
    ]);
    expect(recordsIn('table', rows).map(({ title, date }) => `${title}, ${date}`)).toEqual(
      NAMES.map((name, at) => `The ${name} is back, ${at + 2} days ago`),
    );
  });

  test('have no price where one headline only mentions a sum', () => {
    const names = ['The council sells five of its halls for $47 million', ...NAMES];
    const cards = names.map((name, at) =>
      card(name, 100 + 275 * (at % 3), 300 * Math.floor(at / 3), 'By our reporter'),
    );
    cards.forEach(({ children }, at) => (children[1].children[0].attributes.href = `/story/${at}`));
    expect(column(recordsIn('div', cards), 'price')).toEqual(names.map(() => null));
  });

  test('are not found in an article, even with a few teasers under it', () => {
    expect(extractRecords(sitePage(article()))).toEqual([]);
    const teasers = NAMES.slice(0, 3).map((name, at) => {
      const box = [100 + 260 * at, 930, 250, 100];
      return el('div', box, [
        el('h3', box, [link(box, `More on the ${name}`, `/${name}`)]),
        el('p', box, [STORY[at].slice(0, 90)]),
      ]);
    });
    expect(
      extractRecords(sitePage([...article([...STORY, ...STORY]), el('div', [100, 930, 800, 100], teasers)])),
    ).toEqual([]);
  });
});

const part = (tag, text, options = {}) => el(tag, [100, 370, 60, 20], [text], { ...INLINE, ...options });

test.each([
  ['struck out', [part('del', '$30.00'), ' ', part('ins', '$19.99')], '$19.99'],
  ['named as old', [part('span', '$30', { class: 'price-old' }), ' ', part('span', '$19')], '$19'],
  ['called old', ['Was £900, now £750'], '£750'],
  ['a saving', ['Save €5 ', part('b', '1.299,00 €')], '1.299,00 €'],
  ['shipping', ['$4.99 shipping. ', part('b', 'US$1,299.00')], 'US$1,299.00'],
  ['nothing', ['$130K a year'], '$130K'],
])('the current price is told from one that is %s', (_, parts, price) => {
  const cards = NAMES.slice(0, 3).map((name, at) => card(name, 100 + 275 * at, 120));
  cards[0].children[2].children = parts;
  expect(column(recordsIn('div', cards), 'price')).toEqual([price, '$10.00', '$10.00']);
});

test.each([
  ['en', 'Posted on March 3rd, 2024 by the editor', '2024-03-03'],
  ['de', 'Stand: 3. März 2024', '2024-03-03'],
  ['de', '03.04.2024', '2024-04-03'],
  ['es', '3 de abril de 2024', '2024-04-03'],
  ['ru', '3 апреля 2024', '2024-04-03'],
  ['ja', '2024年4月3日', '2024-04-03'],
  ['en', '03/04/2024', '03/04/2024'],
  ['en', 'Nov 22 at noon', 'Nov 22'],
  ['en', 'asked 2 days ago', '2 days ago'],
  ['en', '30 February 2024', '30 February 2024'],
  ['not a language', '3 April 2024', '2024-04-03'],
  ['en', 'Model 2024, 12 pieces', undefined],
])('the date in %s “%s” is %s', (language, text, date) => {
  expect(dateFinder(language)(text)).toBe(date);
});

test('a column settles which number is the day, unless it contradicts itself', () => {
  expect(settleDates(['02/11/2023', null, '30/10/2023'])).toEqual(['2023-11-02', null, '2023-10-30']);
  expect(settleDates(['02/11/2023', '09-26-2017'])).toEqual(['2023-02-11', '2017-09-26']);
  for (const dates of [['02/11/2023'], ['02/11/2023', '30/10/2023', '10/30/2023']])
    expect(settleDates(dates)).toEqual(dates);
});

test('a record stays text in a spreadsheet', () => {
  const record = {
    title: '=1+1',
    url: null,
    image: null,
    price: '1,50 €',
    amount: 1.5,
    currency: 'EUR',
    date: null,
    text: 'A "b"',
  };
  expect(recordLines([record], 'a.html')).toBe(`'=1+1,,,"1,50 €",,"A ""b""",a.html,1.5,EUR\r\n`);
});
