import fc from 'fast-check';
import { parse } from 'parse5';
import { describe, expect, test } from 'vitest';
import { asMarkup, isBuiltByScript, snapshotOfHtml } from '@/lib/markup';
import { parseHtml, treeOf } from '@/lib/markup/parse';
import { decodeSnapshot, encodeSnapshot } from '@/lib/snapshot';
import { useSite } from '../render/support';
import { sampleHtml } from '../support/sample-site';

const of = (html) => snapshotOfHtml(html, 'https://a.test/').snapshot;
const paths = ({ elements }) => {
  const found = [];
  for (const { tag, parent } of elements) found.push(parent < 0 ? tag : `${found[parent]} ${tag}`);
  return found;
};
const shown = ({ texts }) => texts.flatMap(({ text, layout }) => (layout ? text.trim() : []));
const boxOf = ({ elements }, id) => elements.find(({ attributes }) => attributes.id === id).layout?.box;

describe('the tree', () => {
  test('has the elements that a browser would add or close', () => {
    expect(paths(of('<!doctype html><title>T</title><p>a<p>b<table><tr><td>c<td>d</table>'))).toEqual([
      'HTML',
      'HTML HEAD',
      'HTML HEAD TITLE',
      'HTML BODY',
      'HTML BODY P',
      'HTML BODY P',
      'HTML BODY TABLE',
      'HTML BODY TABLE TBODY',
      'HTML BODY TABLE TBODY TR',
      'HTML BODY TABLE TBODY TR TD',
      'HTML BODY TABLE TBODY TR TD',
    ]);
  });

  test.each([
    ['<noscript><iframe src=x /></noscript><p>real</p>'],
    ['<div hidden><noscript></div></noscript>no</div><p>real</p>'],
    ['<script><!-- document.write("<script></script>no") --></script><p>real</p>'],
  ])('reads raw text up to the end tag that a browser takes: %s', (html) => {
    expect(shown(of(html))).toEqual(['real']);
  });

  test('reads a `noscript` that holds the page’s text', () => {
    const post = 'A post that scripts would have shown from a copy of their own.';
    expect(shown(of(`<p>Menu</p><noscript>${`<p>${post}</p>`.repeat(12)}</noscript><p>End</p>`))).toEqual([
      'Menu',
      ...Array(12).fill(post),
      'End',
    ]);
  });

  test.each([
    ['<ul>', '<li><p>a', 'HTML BODY UL LI P'],
    ['<table><tr>', '<td><p>a', 'HTML BODY TABLE TBODY TR TD P'],
    ['<dl>', '<dd><span>a', 'HTML BODY DL DD SPAN'],
  ])('makes siblings of items that lack their end tags: %s%s', (list, item, path) => {
    const { snapshot, isCut } = snapshotOfHtml(list + item.repeat(600), '');
    expect([isCut, paths(snapshot).filter((own) => own === path).length]).toEqual([false, 600]);
  });

  test('is that of parse5 alone, for any soup of tags', () => {
    const names =
      `html head body title p ul li dd table tr td caption a b nobr form button select option h1 div br svg math
      foreignObject template script style noscript iframe textarea xmp frameset`.split(/\s+/);
    const tags = names.flatMap((tag) => [`<${tag}>`, `</${tag}>`, `<${tag.toUpperCase()} id=a&amp;b ID="c"/>`]);
    const piece = fc.constantFrom(...tags, 'text', ' ', '&lt;', '< ', '<!--a-->', '<!--', '-->', '<?x>');
    fc.assert(
      fc.property(fc.boolean(), fc.array(piece, { maxLength: 40, size: 'max' }), (hasDoctype, pieces) => {
        const html = (hasDoctype ? '<!doctype html>' : '') + pieces.join('');
        const words = ({ texts, ...tree }) => ({
          ...tree,
          text: texts.map(({ text }) => text.replace(/\s/g, '')).join(''),
        });
        expect(words(parseHtml(html))).toEqual({ ...words(treeOf(parse(html))), isCut: false });
      }),
      { seed: 7, numRuns: 2000 },
    );
  });

  test('ends CDATA where a browser does', () => {
    expect(shown(of('<body><![CDATA[ <div></div><p>Shown</p>'))).toEqual(['Shown']);
  });

  test('keeps the title, language, meta tags and JSON-LD, but not a drawing’s title', () => {
    const head = '<title> Fish &amp;\n chips </title><meta property="og:type" content="product">';
    const ld = '<script type="application/ld+json"> {"@type":"Product"} </script>';
    expect(of(`<html lang="de">${head}${ld}<svg><title>Logo</title></svg>`)).toMatchObject({
      title: 'Fish & chips',
      language: 'de',
      meta: [{ name: 'og:type', content: 'product' }],
      jsonLd: ['{"@type":"Product"}'],
    });
    expect(of('<p>a</p><svg><title>Logo</title></svg>').title).toBe('');
  });

  test('shows no text that is hidden, or is no part of the page', () => {
    const hidden = ['<p hidden>', '<p style="display: none">', '<p class="sr-only">', '<p role="dialog">'];
    const apart = ['script', 'style', 'noscript', 'template'].map((tag) => `<${tag}><b>no</b></${tag}>`);
    const html = `<body style="display:none">${hidden.join('no</p>')}no</p>${apart.join('')}<p>yes &lt; 3</p>`;
    expect(shown(of(html))).toEqual(['yes < 3']);
  });

  test.each([
    ['wide', '<p>a</p>'.repeat(70_000)],
    ['deep', '<div>'.repeat(70_000)],
  ])('is cut, and says so, where it is too %s', (_, html) => {
    const { snapshot, isCut } = snapshotOfHtml(html, '');
    expect([isCut, snapshot.elements.length <= 60_001]).toEqual([true, true]);
  });
});

describe('the flow', () => {
  test('stacks blocks, wraps text, and shares a row among its cells', () => {
    const page = of(
      `<div id="one">word</div><div id="long">${'word '.repeat(100)}</div><table><tr><td id="a">a<td id="b">b</table>`,
    );
    // A line is 19 px high, and 500 letters of 7.2 px fill three.
    expect(['one', 'long', 'a', 'b'].map((id) => boxOf(page, id))).toEqual([
      { x: 0, y: 0, width: 1366, height: 19 },
      { x: 0, y: 19, width: 1366, height: 57 },
      { x: 0, y: 76, width: 683, height: 19 },
      { x: 683, y: 76, width: 683, height: 19 },
    ]);
  });

  test('gives any soup of tags a snapshot with finite boxes, which can be stored', () => {
    const tags = 'html head body title p ul li table tr td a img br svg template script select frameset'.split(' ');
    const piece = fc.constantFrom(...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), 'text ', '&', '<', '<!--');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
        const page = of(pieces.join(''));
        expect(page.elements.every(({ parent }, index) => parent < index)).toBe(true);
        const numbers = [...page.elements, ...page.texts].flatMap(({ layout }) => Object.values(layout?.box ?? {}));
        expect(numbers.every(Number.isFinite)).toBe(true);
        expect(paths(decodeSnapshot(encodeSnapshot(page)))).toEqual(paths(page));
      }),
      { seed: 13, numRuns: 300 },
    );
  });
});

describe('a stored snapshot, read as markup,', () => {
  const site = useSite();

  test.each(['article', 'product', 'listing', 'forum'])('is laid out as its HTML is (%s)', async (genre) => {
    const [stored, direct] = [asMarkup((await site.render(sampleHtml(genre))).snapshot), of(sampleHtml(genre))];
    expect(paths(stored)).toEqual(paths(direct));
    expect(shown(stored)).toEqual(shown(direct));
    expect(stored.height / direct.height).toBeCloseTo(1, 1);
  });
});

describe('a page is built by script', () => {
  const script = '<script src="app.js"></script>';
  const words = (count) => `<p>${'Some words here. '.repeat(count)}</p>`;

  test.each([
    [true, 'when it is an empty shell', `<div id="root"></div>${script}`],
    [true, 'when only its menus have text', `<nav>${words(30)}</nav><div></div><footer>${words(30)}</footer>${script}`],
    [true, 'when its main part is empty', `${words(200)}<main></main>${script}`],
    [true, 'when a little text stands beside a place for an app', `${words(20)}<app-root></app-root>${script}`],
    [true, 'when it says that it is loading', `${words(20)}<p>Loading…</p>${script}`],
    [true, 'when it moves on at once', `<meta http-equiv="refresh" content="0; url=/new">${words(200)}`],
    [false, 'unless its text is its articles’ titles', `<article><header>${words(9)}</header></article>${script}`],
    [false, 'unless it has no script', '<div id="root"></div><script type="application/ld+json">{}</script>'],
    [false, 'unless its server has filled it', `<div id="root">${words(20)}</div>${script}`],
    [false, 'unless it is a short form', `<form><input name="user"><input type="password"></form>${script}`],
    [false, 'unless the empty place is a widget in a long text', `${words(200)}<div id="chat-app"></div>${script}`],
  ])('(%s) %s', (expected, _, html) => {
    expect(isBuiltByScript(of(html))).toBe(expected);
  });

  test('when it is short, unless its template’s sample will tell', () => {
    const [short, empty] = [of(words(3) + script), of(words(1) + script)];
    expect([isBuiltByScript(short), isBuiltByScript(short, true), isBuiltByScript(empty, true)]).toEqual([
      true,
      false,
      true,
    ]);
  });
});
