import { expect, test } from 'vitest';
import { lookOf } from '@/lib/describe';
import { el, snapshotOf } from '../support/snapshots';

const LINE = [0, 0, 600, 20];
const rolesOf = (...children) => lookOf(snapshotOf(children)).items.map(({ role }) => role);

test.each([
  ['€ 12,50', 'price'],
  ['1.299 ₽', 'price'],
  ['3 March 2024', 'date'],
  ['Mar 3rd, 2024', 'date'],
  ['2024年3月3日', 'date'],
  ['03.03.2024', 'date'],
  ['(555) 010-2030', 'phone'],
  ['+44 20 7946 0000', 'phone'],
  ['9:30 – 17:00', 'time'],
  ['1.2k', 'number'],
  ['Colour:', 'field'],
  ['Opening hours', 'label'],
  ['word '.repeat(12), 'sentence'],
  ['word '.repeat(40), 'prose'],
  ['文'.repeat(60), 'prose'],
])('the text %j is a %s', (text, role) => {
  expect(rolesOf(el('div', LINE, [text]))).toEqual([role]);
});

test('large text is a heading, whatever its tag', () => {
  const large = el('div', LINE, ['News'], { style: { fontSize: 28 } });
  expect(rolesOf(large, el('p', LINE, ['word '.repeat(40)]))).toEqual(['heading', 'prose']);
});

test('a link in a paragraph differs from one that stands alone, and a filled one is a button', () => {
  const inline = el('a', LINE, ['here'], { style: { display: 'inline' } });
  const filled = el('a', [0, 0, 120, 40], ['Buy'], { style: { backgroundColor: 'rgb(0, 0, 200)' } });
  expect(rolesOf(el('p', LINE, ['word '.repeat(40), inline]), el('div', LINE, [inline]), filled)).toEqual([
    'prose',
    'proseLink',
    'link',
    'button',
  ]);
});

test('pictures go by their size and controls by their type', () => {
  const sizes = [16, 64, 200, 500, 1200].map((width) => el('img', [0, 0, width, Math.min(width, 300)]));
  expect(rolesOf(...sizes)).toEqual(['icon', 'thumbnail', 'portrait', 'image', 'hero']);
  const controls = ['PASSWORD', 'radio', 'constructor'].map((type) => el('input', LINE, [], { type }));
  expect(rolesOf(...controls)).toEqual(['password', 'checkbox', 'input']);
});

test('text that nobody sees is no item', () => {
  const hidden = el('p', LINE, ['gone'], { style: { visibility: 'hidden' } });
  expect(rolesOf(hidden, el('span', [0, 0, 1, 1], ['Skip to content']), el('p', null, ['gone']))).toEqual([]);
});

test('like siblings are cards side by side, and rows one under another', () => {
  const member = (box) => el('div', box, [el('a', box, ['Kettle']), el('div', box, ['$20'])]);
  const repeatOf = (boxOf) => lookOf(snapshotOf([0, 1, 2, 3].map((at) => member(boxOf(at))))).repeats;
  expect(repeatOf((at) => [at * 300, 0, 280, 300])).toMatchObject([
    { role: 'card', columns: 4, holds: ['link', 'price'] },
  ]);
  expect(repeatOf((at) => [0, at * 90, 900, 80])).toMatchObject([{ role: 'row', columns: 1 }]);
});

test('a wide band of links at the end is a footer, but a column of links is content', () => {
  const contentWith = (width) => {
    const body = el('div', LINE, [
      el('h1', LINE, ['Headline']),
      ...['a', 'b', 'c'].map((text) => el('p', LINE, [text])),
    ]);
    const links = el(
      'div',
      [0, 600, width, 100],
      ['w', 'x', 'y', 'z'].map((text) => el('a', LINE, [text])),
    );
    const { items } = lookOf(snapshotOf([body, links, el('div', [0, 700, width, 20], ['©'])]));
    return items.filter(({ main }) => main).length;
  };
  expect([contentWith(1366), contentWith(600)]).toEqual([4, 9]);
});

test('the content leaves out landmarks and what stands far above the headline', () => {
  const at = (y) => [0, y, 600, 20];
  const { items, headline } = lookOf(
    snapshotOf([
      el('div', at(0), ['Offer']),
      el('h1', at(400), ['Headline']),
      el('article', at(450), [el('header', at(450), ['Byline']), el('nav', at(480), ['Next'])]),
      el('footer', at(700), ['Imprint']),
    ]),
  );
  expect(headline.text).toBe('Headline');
  expect(items.filter(({ main }) => main).map(({ text }) => text)).toEqual(['Headline', 'Byline']);
});
