import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { findBrowser } from '@/lib/render';
import { answer } from '@/test/support/fixture-server';
import { ARTICLE, block, boxOf, isRedExactly, layoutOf, page, textOf, useSite } from './support';

const site = useSite();
const RED = '<div id="red" style="margin:60px 100px;width:300px;height:200px;background:red"></div>';

describe.concurrent('tall and wide pages', () => {
  test('a 40,000 px page is measured whole, and its screenshot capped', async () => {
    const result = await site.render(page(block('gap', 5000) + RED + block('rest', 34_680)));
    expect([result.snapshot.height, result.pictures!.shownHeight, result.notes]).toEqual([
      40_000,
      6144,
      ['screenshot-cut'],
    ]);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
    expect(await sharp(result.pictures!.thumbnail).metadata()).toMatchObject({
      format: 'jpeg',
      width: 480,
      height: 360,
    });
  });

  test('a short page’s thumbnail shows its whole width', async () => {
    const { pictures } = await site.render(page(block('edge', 300, 'width:60px;background:red')));
    const corner = await sharp(pictures!.thumbnail).extract({ left: 5, top: 50, width: 1, height: 1 }).raw().toBuffer();
    expect([corner[0] > 200, corner[1] < 60]).toEqual([true, true]);
  });

  test('the pictures of a long, noisy page fit their bytes: its top is kept at full width, and boxes line up', async () => {
    const noise = { type: 'gaussian', mean: 128, sigma: 80 } as const;
    const png = await sharp({ create: { width: 300, height: 300, channels: 3, background: 'grey', noise } })
      .png()
      .toBuffer();
    const src = site.serve(answer(200, png, { 'content-type': 'image/png' }));
    const result = await site.render(page(RED + block('noise', 7000, `background:url(${src})`)));
    const { screenshot, thumbnail, shownWidth, shownHeight } = result.pictures!;
    const { format, width, height } = await sharp(screenshot).metadata();
    expect(screenshot.length + thumbnail.length).toBeLessThanOrEqual(190_000);
    expect([format, width, result.notes]).toEqual(['jpeg', 1024, ['screenshot-cut']]);
    expect(shownHeight).toBeGreaterThan(768);
    expect(Math.abs((height * shownWidth) / width - shownHeight)).toBeLessThan(1);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('one past the height limit is cut', async () => {
    const result = await site.render(page(block('gap', 70_000) + block('beyond', 10)), { noPictures: true });
    expect([result.snapshot.height, boxOf(result, 'beyond'), result.notes]).toEqual([60_000, null, ['height-cut']]);
  });

  test.each([
    ['in CSS', '<div style="height:100vh">Hero</div>'],
    [
      'by a script',
      '<div id="hero">Hero</div><script>(onresize = () => (hero.style.height = innerHeight + "px"))()</script>',
    ],
  ])('a hero that fills the window %s keeps its height, in the screenshot too', async (_, hero) => {
    const result = await site.render(page(hero + RED + block('rest', 4000)));
    expect(boxOf(result, 'red')?.y).toBe(768 + 60);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('a large image that may be decoded late is in the screenshot', async () => {
    const png = await sharp({ create: { width: 2000, height: 1500, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const src = site.serve(answer(200, png, { 'content-type': 'image/png' }));
    const result = await site.render(
      page(`<img id="red" decoding="async" width="800" style="margin:2000px 100px" src="${src}">`),
    );
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('the screen and the window are as large as the viewport', async () => {
    const result = await site.render(
      page(
        '<script>document.write([screen.width, outerWidth, innerWidth, screen.height, outerHeight, innerHeight])</script>',
      ),
    );
    expect(textOf(result)).toBe('1366,1366,1366,768,768,768');
  });

  test('a right-to-left page with a wide child lines up', async () => {
    const result = await site.render(
      `<!doctype html><html dir="rtl"><body style="margin:0">${block('wide', 100, 'width:2000px')}${RED}`,
    );
    expect([result.snapshot.width, boxOf(result, 'wide')?.x, boxOf(result, 'red')?.x]).toEqual([2000, 0, 1600]);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('what cannot be seen moves nothing', async () => {
    const select = (options: number) =>
      `<select style="width:90px">${'<option>Land</option>'.repeat(options)}</select>`;
    const menu = (left: number) => `<ul style="position:absolute;left:${left}px"><li>Menu</li></ul>`;
    const [plain, cluttered] = await Promise.all([
      site.render(page(ARTICLE + select(1))),
      site.render(page(menu(-9999) + menu(9999) + ARTICLE + select(250))),
    ]);
    expect(layoutOf(cluttered)).toEqual(layoutOf(plain));
  });
});

const fullBrowser = findBrowser('chromium') ?? findBrowser('google-chrome');

describe.runIf(fullBrowser)('a full browser', () => {
  const full = useSite({ browserPath: fullBrowser ?? undefined });

  test('gives the boxes of the shell, and pictures that line up, for several pages at once', async () => {
    const html = page(`<div style="height:100vh"></div>${RED}<script>0</script>`);
    const [expected, ...results] = await Promise.all([site, full, full].map(({ render }) => render(html)));
    for (const result of results) {
      expect(layoutOf(result)).toEqual(layoutOf(expected));
      expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
    }
  });
});

describe.concurrent('scrollers', () => {
  test('the main one is measured whole, and small ones are clipped', async () => {
    const slides = Array.from({ length: 50 }, (_, n) => block(`slide${n}`, 100, 'flex:0 0 300px')).join('');
    const result = await site.render(
      page(
        `<main style="height:100vh;overflow:auto"><div style="display:flex;width:450px;overflow:auto">${slides}</div>${block('gap', 4580)}${RED}</main>`,
      ),
    );
    expect([result.snapshot.width, result.snapshot.height, result.notes]).toEqual([1366, 5000, ['scroller-expanded']]);
    expect([boxOf(result, 'slide1')?.width, boxOf(result, 'slide2')]).toEqual([150, null]);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('the main one is scrolled for what it loads', async () => {
    const load = `if (this.scrollTop > 2000) slot.textContent = 'Loaded'`;
    const result = await site.render(
      page(
        `<main style="height:100vh;overflow:auto" onscroll="${load}">${block('gap', 3000)}<p id="slot">…</p></main><script>0</script>`,
      ),
    );
    expect(textOf(result)).toBe('gap Loaded');
  });
});

describe.concurrent('frames', () => {
  const FULL = 'style="position:fixed;inset:0;width:100%;height:100%;border:0"';

  test('those of a frameset merge at their offsets', async () => {
    const [left, right] = [site.serve(page(block('left', 50))), site.serve(page(RED))];
    const result = await site.render(
      `<frameset cols="200,*" border="0"><frame src="${left}"><frame src="${right}"></frameset>`,
    );
    expect(boxOf(result, 'left')).toEqual({ x: 0, y: 0, width: 200, height: 50 });
    expect(boxOf(result, 'red')).toMatchObject({ x: 300, y: 60 });
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test.each(['', 'sandbox'])("another host's %s frame merges", async (sandbox) => {
    const result = await site.render(
      page(
        `${block('top', 100)}<iframe ${sandbox} style="border:0;width:900px;height:400px" src="${site.other(site.serve(page(RED)))}"></iframe>`,
      ),
    );
    expect(boxOf(result, 'red')).toEqual({ x: 100, y: 160, width: 300, height: 200 });
  });

  test('one that fills the window is measured whole', async () => {
    const result = await site.render(
      page(`<iframe ${FULL} src="${site.other(site.serve(page(block('gap', 3000) + RED)))}"></iframe>`),
    );
    expect([boxOf(result, 'red')?.y, result.notes]).toEqual([3060, ['scroller-expanded']]);
    expect(await isRedExactly(result, boxOf(result, 'red')!)).toBe(true);
  });

  test('but not if its contents would grow with it', async () => {
    const src = site.serve(page(RED + '<div id="hero" style="height:100vh"></div>' + block('gap', 3000)));
    const result = await site.render(page(`<iframe ${FULL} src="${src}"></iframe>`));
    expect([result.snapshot.height, result.notes]).toEqual([768, []]);
  });

  test('a lazy one far down, or one that fails, is one box', async () => {
    const result = await site.render(
      page(
        `<iframe id="dead" src="https://nowhere.test/"></iframe>${block('gap', 20_000)}<iframe id="lazy" loading="lazy" src="${site.serve(page(RED))}"></iframe>`,
      ),
      { noPictures: true },
    );
    expect(layoutOf(result).elements.map(({ tag }) => tag)).toEqual(['HTML', 'BODY', 'IFRAME', 'DIV', 'IFRAME']);
  });
});

describe.concurrent('twins', () => {
  test.each(['open', 'closed'])(
    'a custom element with slots and a root that is %s has the boxes of plain markup',
    async (mode) => {
      const style = '<style>x-card{display:block}</style>';
      const plain = page('<x-card><header><b>Title</b></header><section><p>Body</p></section></x-card>', style);
      const custom = page(
        `<x-card><p>Body</p><b slot="title">Title</b><i slot="none">Unused</i></x-card><script>
      customElements.define('x-card', class extends HTMLElement { constructor() { super();
        this.attachShadow({ mode: '${mode}' }).innerHTML = '<header><slot name="title"></slot></header><section><slot></slot></section>' } })</script>`,
        style,
      );
      const [a, b] = await Promise.all([site.render(plain), site.render(custom)]);
      expect([layoutOf(b), textOf(b)]).toEqual([layoutOf(a), 'Title Body']);
    },
  );

  const BARE = `<!doctype html><h1>Tides</h1>${'<p>The water comes in twice a day.</p>'.repeat(60)}`;
  const TAMPER = `<script>const lie = () => { throw new Error('no') };
    Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = getComputedStyle = JSON.stringify = lie;
    Object.prototype.toJSON = Array.prototype.map = scrollTo = requestAnimationFrame = lie; Promise = class { then() {} }</script>`;

  test.each([
    [
      'a strict CSP with Trusted Types',
      answer(200, `${BARE}<script>0</script>`, {
        'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'",
      }),
    ],
    ['a CSP sandbox', answer(200, `${BARE}<script>0</script>`, { 'content-security-policy': 'sandbox' })],
    ['overridden built-ins', BARE + TAMPER],
    [
      'elements named like properties of the document',
      `${BARE}<form name="body" hidden></form><img name="scripts" hidden><script>0</script>`,
    ],
  ])('%s changes nothing', async (_, route) => {
    const [plain, odd] = await Promise.all([site.render(BARE), site.render(route)]);
    expect(layoutOf(odd)).toEqual(layoutOf(plain));
  });
});

describe.concurrent('text and markup', () => {
  test.each([
    ['Shift_JIS', '93fa967b8cea', '日本語'],
    ['windows-1251', 'cff0e8e2e5f2', 'Привет'],
  ])('%s is read, from the header or a meta tag', async (charset, hex, text) => {
    const bytes = Buffer.from(hex, 'hex');
    const byHeader = answer(200, bytes, { 'content-type': `text/html; charset=${charset}` });
    const byTag = answer(200, Buffer.concat([Buffer.from(`<meta charset="${charset}">`), bytes]), {
      'content-type': 'text/html',
    });
    expect([textOf(await site.render(byHeader)), textOf(await site.render(byTag))]).toEqual([text, text]);
  });

  test('the snapshot holds hidden elements, styles, meta tags and JSON-LD', async () => {
    const head = '<meta property="og:type" content="article"><script type="application/ld+json">{"a":1}</script>';
    const body = '<a id="link" href="/x" style="font:700 20px serif;color:#f00">Go</a><p id="hidden" hidden>Secret</p>';
    const { snapshot } = await site.render(page(body, head).replace('<html>', '<html lang="de">'));
    expect(snapshot).toMatchObject({
      title: 'Fixture',
      language: 'de',
      width: 1366,
      height: 768,
      jsonLd: ['{"a":1}'],
      meta: [{ name: 'og:type', content: 'article' }],
    });
    expect(snapshot.elements.slice(-2)).toMatchObject([
      {
        tag: 'A',
        attributes: { href: '/x' },
        layout: { style: { fontSize: 20, fontWeight: 700, color: 'rgb(255, 0, 0)' } },
      },
      { tag: 'P', layout: null },
    ]);
  });
});
