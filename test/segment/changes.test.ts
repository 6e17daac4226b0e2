import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareCaptures } from '@/lib/segment';
import { excerptsOfEdit } from '@/lib/segment/changes/text-difference';
import { el } from '../support/snapshots';
import { article, card, grid, sitePage, STORY } from './pages';

const before = sitePage(article());
const summary = ({ changes }) => [...new Set(changes.map(({ kind, role }) => `${kind} ${role}`))];
const column = (names, prices = {}) =>
  sitePage([
    el(
      'div',
      [100, 120, 800, 1000],
      names.map((name, at) =>
        el('div', [100, 120 + at * 240, 800, 230], card(name, 100, 70 + at * 240, prices[name]).children.slice(1)),
      ),
    ),
  ]);

test('a long address that an older capture holds only in part has not changed', () => {
  const source = `/${'a'.repeat(400)}.jpg`;
  const withPicture = (src) => sitePage([...article(), el('img', [100, 600, 400, 300], [], { src })]);
  expect(compareCaptures({ ...withPicture(source.slice(0, 300)), version: 3 }, withPicture(source)).changes).toEqual(
    [],
  );
});

test('an edit to the content outweighs one to the footer', () => {
  const content = compareCaptures(before, sitePage(article([STORY[0], 'The line will not be built.', STORY[2]])));
  const footer = compareCaptures(
    before,
    sitePage(article(), { footer: 'Copyright Harbour Post. Some rights reserved.' }),
  );
  expect(summary(content)).toEqual(['edited main']);
  expect(summary(footer)).toEqual(['edited footer']);
  expect(content.score).toBeGreaterThan(footer.score);
});

test('a new record is added, and those that it pushes down have not moved', () => {
  const [three, four] = [column(['Summit', 'Haul', 'Canyon']), column(['Scramble', 'Summit', 'Haul', 'Canyon'])];
  const box = { x: 100, y: 120, width: 800, height: 230 };
  expect(compareCaptures(three, four).changes).toMatchObject([
    { kind: 'added', before: null, after: box, text: 'Scramble $10.00' },
  ]);
  expect(compareCaptures(four, three).changes).toMatchObject([{ kind: 'removed', before: box, after: null }]);
});

test('a new price edits one record', () => {
  const names = ['Summit', 'Haul', 'Canyon'];
  expect(compareCaptures(column(names), column(names, { Haul: '$12.00' })).changes).toMatchObject([
    { kind: 'edited', text: 'Haul $12.00' },
  ]);
});

test('a block that goes sideways, or changes its place in the order, has moved', () => {
  const { changes } = compareCaptures(before, sitePage(article(), { sidebarX: 920 }));
  expect(changes).toMatchObject([{ kind: 'moved', role: 'sidebar', before: { x: 1000 }, after: { x: 920 } }]);
  expect(
    compareCaptures(column(['Summit', 'Haul', 'Canyon']), column(['Canyon', 'Summit', 'Haul'])).changes,
  ).toMatchObject([{ kind: 'moved', text: 'Canyon $10.00' }]);
});

test('a redesign outranks new words in the old layout', () => {
  const rewritten = sitePage(
    article(
      STORY.map((text) => text.toUpperCase()),
      'Another headline',
    ),
  );
  const restyle = (layout) => layout && { ...layout, style: { ...layout.style, fontSize: 20 } };
  const restyled = {
    ...before,
    elements: before.elements.map((element) => ({ ...element, layout: restyle(element.layout) })),
  };
  expect(compareCaptures(before, restyled).score).toBeGreaterThan(2 * compareCaptures(before, rewritten).score);
});

test('a page that loses everything scores 1', () => {
  const page = sitePage(grid(['Summit', 'Haul', 'Canyon']));
  const { score, changes } = compareCaptures(page, { ...page, elements: [], texts: [] });
  expect(score).toBe(1);
  expect(new Set(changes.map(({ kind }) => kind))).toEqual(new Set(['removed']));
});

describe('the words of a change', () => {
  const edit = (old, fresh) => compareCaptures(sitePage(article(old)), sitePage(article(fresh))).changes;

  test('are quoted around the difference, however deep in the block it is', () => {
    expect(edit(STORY, STORY.with(2, STORY[2].replace('four months', 'nine weeks')))).toMatchObject([
      {
        kind: 'edited',
        aspects: ['words'],
        oldText: '… bed was sound, which saved four months of digging.',
        newText: '… bed was sound, which saved nine weeks of digging.',
      },
    ]);
  });

  test('show two edits that are far apart', () => {
    const [{ oldText, newText }] = edit(STORY, [STORY[0].replace('five', 'six'), STORY[1], `${STORY[2]} Good.`]);
    expect(oldText).toBe(
      '… left the depot shortly after five in the morning, at walking … saved four months of digging.',
    );
    expect(newText).toBe(
      '… left the depot shortly after six in the morning, at walking … saved four months of digging. Good.',
    );
  });

  test('are found in text without spaces', () => {
    const [long, tail] = ['电车在清晨驶出车库'.repeat(40), '路线全长公里'.repeat(40)];
    const [{ oldText, newText }] = edit([...STORY, `${long}四${tail}`], [...STORY, `${long}九${tail}`]);
    expect([oldText, newText]).toEqual(['…晨驶出车库四路线全长公 …', '…晨驶出车库九路线全长公 …']);
  });

  test('are on one side only for an added or removed block, and on both for a moved one', () => {
    const [three, four] = [column(['Summit', 'Haul', 'Canyon']), column(['Scramble', 'Summit', 'Haul', 'Canyon'])];
    const aspects = ['words'];
    expect(compareCaptures(three, four).changes).toMatchObject([{ oldText: '', newText: 'Scramble $10.00', aspects }]);
    expect(compareCaptures(four, three).changes).toMatchObject([{ oldText: 'Scramble $10.00', newText: '', aspects }]);
    expect(compareCaptures(three, column(['Canyon', 'Summit', 'Haul'])).changes).toMatchObject([
      { oldText: 'Canyon $10.00', newText: 'Canyon $10.00', aspects: [] },
    ]);
  });

  test('show many edits in one block, and count the rest', () => {
    const text = (word, edits) =>
      Array.from({ length: edits }, (_, at) => `${word}${at} a${at} b${at} c${at}`).join(' ');
    expect(excerptsOfEdit(text('old', 4), text('new', 4)).newText).toContain('new3');
    expect(excerptsOfEdit(text('old', 23), text('new', 23)).newText).toMatch(/new19 .*\(and 3 more edits\)$/);
  });

  test('always differ when the texts do, and stay short', () => {
    const text = fc.array(fc.constantFrom('a', 'bb', 'c.', '語', 'x'.repeat(70)), { maxLength: 80, size: 'max' });
    const property = fc.property(text, text, text, text, (start, old, fresh, end) => {
      fc.pre(old.join() !== fresh.join());
      const { oldText, newText } = excerptsOfEdit(...[old, fresh].map((own) => [...start, ...own, ...end].join(' ')));
      expect(oldText).not.toBe(newText);
      expect(Math.max(oldText.length, newText.length)).toBeLessThan(15_000);
    });
    fc.assert(property, { seed: 1 });
  });
});

test('the smallest change on a long page still scores 1%', () => {
  const long = (dot) => sitePage(article([...STORY, ...STORY]), { footer: dot });
  const { score } = compareCaptures(long('.'), long('!'));
  expect(score).toBeGreaterThan(0.01);
  expect(score).toBeLessThan(0.02);
});

test.each([
  ['/photo?id=1', '/photo?id=2', true],
  ['/a/main.jpg', '/b/main.jpg', true],
  ['/icons.svg#sun', '/icons.svg#moon', true],
  ['/photo?id=1&v=1', '/photo?v=2&id=1', false],
  ['/logo.png?1700000000', '/logo.png?1800000000', false],
  ['https://one.cdn.test/a.png?w=200', '//two.cdn.test/a.png?w=400', false],
])('from %s to %s, the picture is another: %s', (old, fresh, differs) => {
  for (const version of [1, 2]) {
    const page = (src) => sitePage([...article(), el('img', [100, 600, 400, 300], [], { src })], { version });
    expect(compareCaptures(page(old), page(fresh)).changes.map(({ aspects }) => aspects)).toEqual(
      differs ? [['picture']] : [],
    );
  }
});

test('a tracking pixel and an advert’s frame do not change with every visit, but another video does', () => {
  const page = (visit, frame) =>
    sitePage([
      ...article(),
      el('img', [100, 600, 1, 1], [], { src: `/pixel?visit=${visit}` }),
      el('iframe', [100, 620, 400, 300], [], { src: `${frame}?visit=${visit}` }),
    ]);
  expect(compareCaptures(page(1, '/advert'), page(2, '/advert')).changes).toEqual([]);
  expect(compareCaptures(page(1, '/embed/a'), page(1, '/embed/b')).changes).toMatchObject([{ aspects: ['picture'] }]);
});
