// What the rest of a site says about a page's template.
import { expect, test } from 'vitest';
import { describePage, groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import { range } from '@/lib/learn';
import { el, snapshotOf } from '../support/snapshots';

const letters = (number) => [...String(number)].map((digit) => 'abcdefghij'[digit]).join('');
const parts = (names, top) =>
  names.map((name, at) => el('div', [0, top + 30 * at, 900, 30], ['Some words'], { class: name }));

function page(path, own, { frame = [], body } = {}) {
  const children = [el('h1', [0, 0, 900, 40], [path]), ...parts(own, 50), ...parts(frame, 600)];
  const snapshot = snapshotOf([el('main', [0, 0, 900, 6000], children)], { height: 6000 });
  snapshot.elements[1].attributes.class = body;
  return { id: path, url: `https://a.test${path}`, descriptors: describePage(snapshot, TEMPLATE_KEYS) };
}
const sizes = (pages) => groupByTemplate(pages).map(({ ids }) => ids.length);

test('a frame of very many parts does not join two templates', () => {
  const frame = range(150).map((at) => `drawer-${letters(at)}`);
  const posts = range(6).map((at) => page(`/p${at}`, ['byline', 'story', 'author', 'next'], { frame }));
  const goods = range(4).map((at) => page(`/g${at}`, ['gallery', 'offer', 'specs', 'related'], { frame }));
  expect(sizes([...posts, ...goods])).toEqual([6, 4]);
});

test.each([[['']], [['/en', '/pt-br']]])(
  'an author’s own sections make no template, in the languages %j',
  (folders) => {
    const sections = (at) => range(5).map((part) => `${letters(at)}-${letters(part)}`);
    const pages = folders.flatMap((folder) =>
      range(8).map((at) => page(`${folder}/p${at}`, ['lead', ...sections(at)])),
    );
    expect(sizes(pages)).toEqual([pages.length]);
  },
);

test('the body’s classes and the folders settle a close call', () => {
  const site = (post, plain) =>
    range(5).flatMap((at) => [
      page(`${post.folder}/a${at}`, ['story', 'byline', 'date'], post),
      page(`${plain.folder}/b${at}`, ['story', 'contact'], plain),
    ]);
  expect(sizes(site({ folder: '' }, { folder: '' }))).toEqual([10]);
  expect(sizes(site({ folder: '', body: 'single single-post' }, { folder: '', body: 'page' }))).toEqual([5, 5]);
  expect(sizes(site({ folder: '/blog' }, { folder: '' }))).toEqual([5, 5]);
});
