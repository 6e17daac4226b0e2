import { expect, test } from 'vitest';
import { extractContent } from '@/lib/analyse/content';
import { describePage, PAGE_TYPE_KEYS } from '@/lib/analyse/descriptors';
import { pageTypeOf } from '@/lib/analyse/page-types';
import { article, extractAs, link, sitePage, STORY } from '../segment/pages';
import { el } from '../support/snapshots';

test('an article comes without its furniture', () => {
  expect(extractAs('article', sitePage(article()))).toMatchObject({
    title: 'The old tram returns',
    text: ['The old tram returns', ...STORY].join('\n\n'),
    markdown: ['# The old tram returns', ...STORY].join('\n\n'),
    genre: 'article',
    boxes: [{ x: 100, y: 120, width: 800, height: 420 }],
  });
});

test('a forum’s content is all its posts', () => {
  const posts = STORY.map((text, at) => {
    const y = 200 + at * 200;
    const parts = [
      el('div', [100, y, 800, 100], [text], { class: 'message' }),
      el('div', [100, y + 120, 800, 30], [link([100, y + 120, 80, 30], 'Report')], { class: 'actions' }),
    ];
    return el('div', [100, y, 800, 180], parts, { class: 'comment' });
  });
  const { text } = extractAs('forum', sitePage([el('h1', [100, 120, 800, 60], ['The old tram returns']), ...posts]));
  for (const post of STORY) expect(text).toContain(post);
  expect(text).not.toMatch(/Report|Copyright|Weather/);
});

test('a copy for phones is given once', () => {
  const page = sitePage([el('div', null, [el('p', null, [STORY[0]])]), ...article()]);
  expect(extractContent(page).text.split(STORY[0])).toHaveLength(2);
});

test('the genre is the page type that the caller gives, or else the predicted one', () => {
  const page = sitePage(article());
  expect(extractContent(page).genre).toBe(pageTypeOf(describePage(page, PAGE_TYPE_KEYS)).label);
  for (const pageType of ['recipe', 'legal']) {
    const { genre, text } = extractAs(pageType, page);
    expect([genre, text]).toEqual([pageType, ['The old tram returns', ...STORY].join('\n\n')]);
  }
});

test('a product keeps its price', () => {
  const [
    {
      children: [headline, ...description],
    },
  ] = article();
  const page = sitePage([headline, el('div', [100, 180, 100, 20], ['£24.00'], { class: 'price' }), ...description]);
  expect(extractAs('product', page).text).toContain('£24.00');
});

test('a script without spaces is read as prose', () => {
  const story = [
    '路面電車は朝五時すぎに車庫を出て、歩くほどの速さで市場へ向かった。',
    '路線の長さは四キロで、九つの停留所が設けられる予定だ。',
  ].map((text) => text.repeat(3));
  expect(extractAs('article', sitePage(article(story, '路面電車が復活'))).text).toBe(
    ['路面電車が復活', ...story].join('\n\n'),
  );
});
