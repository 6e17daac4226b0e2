// Main content and blocks of pages that a browser has laid out.
import { describe, expect, test } from 'vitest';
import { extractContent } from '@/lib/analyse/content';
import { segment } from '@/lib/segment';
import { intersect } from '@/lib/snapshot';
import { page, useSite } from '../render/support';
import { extractAs, STORY } from './pages';

const site = useSite();
const [BEFORE, AFTER] = [STORY.slice(0, 2), STORY.slice(2)];
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('');
const story = (html, head) =>
  page(
    `<nav><a href="/">Home</a><img src="/logo.png" width="200" height="80"></nav><main><article><h1>The old tram</h1>${paragraphs(BEFORE)}${html}${paragraphs(AFTER)}</article></main>`,
    head,
  );

/** What the markup becomes in the middle of a story. */
async function read(html, { head = '', ...choices } = {}) {
  const { snapshot } = await site.render(story(html, head), { noPictures: true });
  const content = extractAs('article', snapshot, choices);
  const middle = (whole) =>
    whole
      .split(BEFORE.at(-1))[1]
      .split(AFTER[0])[0]
      .replace(/^\n+|\n+$/g, '')
      .replaceAll(site.server.origin, '');
  return { markdown: middle(content.markdown), text: middle(content.text) };
}
const [OPEN, CLOSE] = ['The board was told on Tuesday that ', ' and agreed to think about it for another week.'];
async function inSentence(html, options) {
  const { markdown, text } = await read(`<p>${OPEN}${html}${CLOSE}</p>`, options);
  return [text, markdown].map((whole) => whole.replace(OPEN, '').replace(CLOSE, ''));
}

describe.concurrent('within a sentence', () => {
  test.each([
    ['10<sup>6</sup> and 10<sup>−3</sup>', '10^6 and 10^−3'],
    ['x<sup>n + 1</sup> on the 21<sup>st</sup>', 'x^(n + 1) on the 21st'],
    ['5 m<span style="vertical-align:super">2</span> of H<sub>2</sub>O', '5 m^2 of H₂O'],
    ['1987<sup><a href="#n">4</a></sup>', '1987[4]'],
    ['$39<sup>99</sup>', '$39.99'],
    ['<del>£900</del><ins>£750</ins>', '~~£900~~ £750'],
    ['<span style="text-decoration:line-through">9 €</span><b>7 €</b>', '~~9 €~~ 7 €', '~~9 €~~ **7 €**'],
    [
      '<span><span style="position:absolute;clip:rect(0,0,0,0)">$8.50</span><span aria-hidden="true"><i>$</i><i>8</i><i>50</i></span></span>',
      '$8.50',
    ],
    [
      '<ruby>河川<rp>(</rp><rt>かせん</rt><rp>)</rp></ruby>と<ruby>洪水<rt>こうずい</rt></ruby>',
      '河川(かせん)と洪水(こうずい)',
    ],
    ['<a href="/r">the <em>full</em> report</a>', 'the full report', '[the *full* report](/r)'],
    ['a <img alt="👍" width="16" height="16"> came', 'a 👍 came'],
    [
      'the levy<span style="visibility:hidden">A yearly charge</span><i class="material-icons">open_in_new</i>',
      'the levy',
    ],
    ['it was <relative-time>last week</relative-time>', 'it was last week'],
    ['<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>', '\\frac{3}{4}', '$\\frac{3}{4}$'],
    [
      '<span class="katex"><span class="katex-mathml"><math><semantics><mi>h</mi><annotation encoding="application/x-tex">a&lt;b</annotation></semantics></math></span><span aria-hidden="true">ab</span></span>',
      'a< b',
      '$a< b$',
    ],
    [
      '<mjx-container><mjx-math aria-hidden="true">x2</mjx-math><mjx-assistive-mml><math><msup><mi>x</mi><mn>2</mn></msup></math></mjx-assistive-mml></mjx-container>',
      'x^{2}',
      '$x^{2}$',
    ],
    [
      '<span class="mwe-math-element"><span class="mwe-math-mathml-inline" style="display:none"><math><semantics><mi>Q</mi><annotation>{\\displaystyle Q^{3}}</annotation></semantics></math></span><img aria-hidden="true" alt="Q^{3}"></span>',
      'Q^{3}',
      '$Q^{3}$',
    ],
    ['<img class="latex" alt="e^x">', 'e^x', '$e^x$'],
  ])('%s', async (html, text, markdown = text) => expect(await inSentence(html)).toEqual([text, markdown]));

  test('links start from <base>', async () =>
    expect((await inSentence('<a href="files/plan">it</a>', { head: '<base href="/docs/">' }))[1]).toBe(
      '[it](/docs/files/plan)',
    ));
});

describe.concurrent('code', () => {
  const CODE = ['def level(gauge):', '', '    return 40'];
  const lines = (wrap, between = '') => CODE.map((line, at) => wrap(line, at + 1)).join(between);
  test.each([
    [
      'a gutter in a table',
      `<table><tr><td><pre>1\n2\n3</pre></td><td><pre>${CODE.join('\n')}</pre></td></tr></table>`,
    ],
    [
      'a row for each line',
      `<table class="highlight">${lines((line, n) => `<tr>\n<td>${n}</td>\n<td style="white-space:pre">${line}</td></tr>`, '\n')}</table>`,
    ],
    ['a gutter beside it', `<div style="display:flex"><pre>1\n2\n3</pre><pre>${CODE.join('\n')}</pre></div>`],
    ['a div for each line', `<pre><code>${lines((line) => `<div>${line}</div>`)}</code></pre>`],
    ['blocks that end in breaks', `<pre>${lines((line) => `<span style="display:block">${line}<br></span>`)}</pre>`],
    [
      'a grid of lines',
      `<pre><code style="display:grid">${lines((line) => `<span>${line}</span>`, '\n')}</code></pre>`,
    ],
    [
      'numbers in each line',
      `<pre><button>Copy</button>${lines((line, n) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${line}\n</span></span>`)}</pre>`,
    ],
    ['numbers that nothing marks', `<pre>${lines((line, n) => `<span>${n}</span>${line}`, '\n')}</pre>`],
    ['a bar over it', `<div><div><button>Copy code</button></div><pre>${CODE.join('\n')}</pre></div>`],
    ['no pre', `<div><code style="white-space:pre">${CODE.join('\n')}</code></div>`],
    [
      'an editor',
      `<div class="cm-content" style="font-family:monospace;white-space:pre">${lines((line) => `<div>${line || '<br>'}</div>`)}</div>`,
    ],
  ])('with %s', async (_, html) =>
    expect(await read(html)).toEqual({ text: CODE.join('\n'), markdown: ['```', ...CODE, '```'].join('\n') }),
  );

  test('keeps its language, and numbers of its own', async () =>
    expect(
      (await read('<pre><code class="language-basic"><span>10</span> PRINT\n<span>20</span> END</code></pre>'))
        .markdown,
    ).toBe('```basic\n10 PRINT\n20 END\n```'));
});

describe.concurrent('blocks', () => {
  const LONG = 'the winding gear on the north pier, and wait for the horn.';
  test('each figure stands under its heading', async () => {
    const table = `<table><tr><th rowspan="2">Station<th colspan="2">Flow<th rowspan="2">Depth<tr><th>Summer<th>Winter
      <tr><td colspan="99">Upstream<tr><td rowspan="2">Mill race<td>11<td><td>2.1<tr><td>13<td hidden>copy<td>52<td>2.4</table>`;
    const { text, markdown } = await read(table);
    expect(text).toBe(
      'Station\tFlow Summer\tFlow Winter\tDepth\nUpstream\nMill race\t11\t\t2.1\nMill race\t13\t52\t2.4',
    );
    expect(markdown).toContain(
      '| Station | Flow Summer | Flow Winter | Depth |\n| - | - | - | - |\n| Upstream | | | |',
    );
  });

  test('a table of properties gets no headings that it lacks', async () =>
    expect(
      (
        await read(
          `<table><tr><th>Length<td>Four kilometres from the depot to the market<tr><th>Stops<td>Nine, of which three are new</table>`,
        )
      ).markdown,
    ).toMatch(/^\| \| \|\n\| - \| - \|\n\| Length/));

  test('lists keep their numbers and depth', async () => {
    const { text, markdown } = await read(
      `<ol start="3"><li>Unlock ${LONG}</li><ul><li>Oil ${LONG}</ul><li>Turn ${LONG}<li value="9">Lock ${LONG}</ol>`,
    );
    expect(text.replaceAll(` ${LONG}`, '')).toBe('3. Unlock\n   - Oil\n4. Turn\n\n9. Lock');
    expect(markdown.replaceAll(` ${LONG}`, '')).toBe('3. Unlock\n   - Oil\n4. Turn\n\n9) Lock');
  });

  test('a drop cap joins its word, and a formula may stand alone', async () =>
    expect(
      (
        await read(
          `<p><span style="float:left;font-size:60px">M</span>embers saw ${LONG}</p><math display="block"><mi>x</mi></math>`,
        )
      ).markdown,
    ).toBe(`Members saw ${LONG}\n\n$$\nx\n$$`));

  test('headings lose their widgets, and hidden errors stay hidden, but not what a reader can open', async () => {
    const { text } =
      await read(`<h2>Cost<a href="#c">¶</a><span>[<a href="/edit">edit</a>]</span></h2><p>We paid for ${LONG}</p>
      <div hidden><p>Sorry, we could not load ${LONG}</p></div><details><summary>More</summary><p>They oiled ${LONG}</p></details>`);
    expect(text).toMatch(/^Cost\n\nWe paid[^]*They oiled/);
    expect(text).not.toContain('Sorry');
  });

  test('pictures come on request, and only the content’s', async () => {
    const figure = `<figure><img data-src="weir.jpg" width="600" height="300" alt="The [weir]"><figcaption>Seen from ${LONG}</figcaption></figure>`;
    expect((await read(figure)).markdown).not.toContain('weir');
    const { snapshot } = await site.render(story(figure));
    expect(extractContent(snapshot, { pictures: true }).markdown.match(/!\[.*/g)).toEqual([
      `![The \\[weir\\]](${site.server.origin}/weir.jpg)`,
    ]);
  });

  test('a product keeps its own name and price, whatever it is taken for', async () => {
    const card = (name) => `<div class="card"><h5>${name}</h5>$40.00<div><a href="#">Add to cart</a></div></div>`;
    const { snapshot } = await site.render(
      page(
        `<h1>Draw hoe</h1><div><s>450 kr</s></div><div>390 kr</div><p>${STORY[0]}</p><h2>Related</h2>${['Rake', 'Fork', 'Spade'].map(card).join('')}`,
      ),
    );
    expect(extractAs('collection', snapshot).text).toMatch(/^Draw hoe\n\n~~450 kr~~\n\n390 kr\n/);
  });

  test('a top bar and a side bar in one element are two blocks, and neither lies over the article', async () => {
    const links = (...names) =>
      `<nav><ul>${names.map((name) => `<li><a href="/${name}">${name}</a>`).join('')}</ul></nav>`;
    const { snapshot } = await site.render(
      page(`<div role="main" style="margin:80px 0 0 176px"><h1>Runner bean</h1>${paragraphs([...STORY, ...STORY, ...STORY])}</div><div id="navigation">
        <div id="head" style="position:absolute;top:0;right:0;left:176px;height:80px">${links('Talk', 'Login')}</div>
        <div id="panel" style="position:absolute;top:0;width:160px;padding-top:160px">${links('Main', 'Recent', 'Random')}${links('Links', 'Print')}</div></div>`),
    );
    const top = segment(snapshot).filter(({ parent }) => parent === null);
    const main = top.find(({ role }) => role === 'main');
    expect(top.map(({ role }) => role)).toEqual(['main', 'header', 'sidebar']);
    expect(top.filter((block) => block !== main && intersect(block, main))).toEqual([]);
  });

  test('an API reference keeps its paths', async () => {
    const operation = (method, path) =>
      `<div class="opblock"><button style="display:flex"><span>${method}</span><div><a href="#${path}">${path}</a></div><div>Does a thing</div></button></div>`;
    expect((await read(operation('GET', '/pets') + operation('DELETE', '/pets/{id}'))).text).toMatch(
      /GET\s+\/pets\s[^]*DELETE\s+\/pets\/\{id\}/,
    );
  });
});
