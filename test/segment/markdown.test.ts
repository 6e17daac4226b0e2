import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { resolverOf } from '@/lib/segment/content/addresses';
import { documentOf } from '@/lib/segment/content/document';
import { passagesOf } from '@/lib/segment/content/passages';
import { toMarkdown } from '@/lib/segment/content/writers';
import { wholeTree } from '@/lib/segment/tree';
import { el, snapshotOf } from '../support/snapshots';

const tag = (name, ...children) => el(name, null, children);
const a = (href, text) => el('a', null, [text], { href });
const markdown = (...nodes) => {
  const snapshot = snapshotOf(nodes, { url: 'https://a.test/dir/' });
  return toMarkdown(documentOf(passagesOf(wholeTree(snapshot)), resolverOf(snapshot)));
};

test.each([
  [
    'headings and paragraphs',
    [tag('h2', 'Title'), tag('p', 'One', tag('br'), 'two', tag('br'), tag('br'), 'three')],
    '## Title\n\nOne\\\ntwo\n\nthree',
  ],
  [
    'emphasis, code and links',
    [tag('p', 'A ', tag('b', 'bold '), tag('code', 'a<b'), ' and ', a('x (1)', 'link'), '.')],
    'A **bold** `a<b` and [link](https://a.test/dir/x%20(1)).',
  ],
  ['a word in two elements', [tag('p', tag('b', 'W'), 'ord')], 'Word'],
  ['labels in two elements', [tag('p', tag('span', 'Today'), tag('span', '12:00'))], 'Today 12:00'],
  [
    'nested lists',
    [tag('ol', tag('li', 'one', tag('ul', tag('li', 'inner'))), tag('li', tag('p', 'two'), tag('p', 'more')))],
    '1. one\n   - inner\n2. two\n\n   more',
  ],
  [
    'text after a nested list',
    [tag('ul', tag('li', tag('p', 'one'), tag('ul', tag('li', 'inner')), tag('p', 'after')))],
    '- one\n  - inner\n\n  after',
  ],
  [
    'a numbered list that is interrupted',
    [tag('ol', tag('li', 'one'), tag('p', 'note'), tag('li', 'two'))],
    '1. one\n\nnote\n\n2. two',
  ],
  ['a list for each bullet', [tag('ul', tag('li', 'one')), tag('ul', tag('li', 'two'))], '- one\n- two'],
  ['quotations', [tag('blockquote', tag('p', 'one'), tag('p', 'two')), tag('p', 'after')], '> one\n>\n> two\n\nafter'],
  ['code with a fence in it', [tag('pre', tag('code', 'a\n  ```\n', tag('span', '<b>')))], '````\na\n  ```\n<b>\n````'],
  [
    'tables',
    [tag('table', tag('tr', tag('th'), tag('th', 'Size')), tag('tr', tag('td', 'a|b'), tag('td', '2')))],
    '| | Size |\n| - | - |\n| a\\|b | 2 |',
  ],
])('%s', (_, nodes, expected) => expect(markdown(...nodes)).toBe(expected));

test.each([
  ['<script>alert(1)</script>', '\\<script>alert(1)\\</script>'],
  ['![x](https://b.test/x.png)', '![x]\\(https://b.test/x.png)'],
  ['# *a* _b_ `c` &lt; \\', '\\# \\*a* \\_b_ \\`c\\` \\&lt; \\\\'],
  ['- item', '\\- item'],
  ['1986. A year', '1986\\. A year'],
  ['    indented', 'indented'],
])('page text stays text: %s', (text, expected) => expect(markdown(tag('p', text))).toBe(expected));

test.each(['snake_case_name and 2 * 3 * 4', 'see [1] and [a] (b)', 'C:\\Users\\me', 'a < b & c > d', 'R&D at 5 ~ 6'])(
  'what Markdown would not misread is not escaped: %s',
  (text) => expect(markdown(tag('p', text))).toBe(text),
);

test('only web addresses become links, without credentials, and never pictures', () => {
  expect(markdown(tag('p', a('javascript:alert(1)', 'x')))).toBe('x');
  expect(markdown(tag('p', 'Look!', a('https://me:secret@b.test/', 'x')))).toBe('Look\\![x](https://b.test/)');
});

test('code that touches other code cannot open a gap for markup', () => {
  expect(markdown(tag('p', tag('code', 'a'), tag('b', tag('code', '<i>'))))).toBe('`a`\\<i>');
});

test('a Markdown parser finds the page’s text again, and no HTML, picture or link of the text’s making', () => {
  const text = fc
    .array(fc.constantFrom(...'*_`[]()<>!#|~\\&-+=. a1', '<i>', '](x)', '&lt;'), { maxLength: 6 })
    .map((signs) => signs.join(''));
  const inline = fc.oneof(
    text,
    fc
      .tuple(fc.constantFrom('b', 'i', 'code', 'br'), text)
      .map(([name, inner]) => (name === 'br' ? tag(name) : tag(name, inner))),
    text.map((inner) => a('/to', inner)),
  );
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const property = fc.property(
    fc.constantFrom('p', 'h2', 'li', 'pre', 'blockquote', 'td'),
    fc.array(inline, { maxLength: 5 }),
    (name, parts) => {
      const block = name === 'td' ? tag('table', tag('tr', tag(name, ...parts), tag(name, 'a'))) : tag(name, ...parts);
      const nodes = flatten(
        fromMarkdown(markdown(block), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
      );
      expect(nodes.filter(({ type, url }) => /html|image/.test(type) || (url && url !== 'https://a.test/to'))).toEqual(
        [],
      );
      const given = flatten(block).filter((node) => typeof node === 'string');
      expect(
        nodes
          .map(({ value }) => value ?? '')
          .join('')
          .replace(/\s/g, ''),
      ).toBe(given.join('').replace(/\s/g, ''));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
