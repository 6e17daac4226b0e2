import { describe, expect, test } from 'vitest';
import { ARTICLE, layoutOf, page, textOf, useSite } from './support';

const site = useSite();
const COVER = 'position:fixed;inset:0;background:#0008;z-index:9';
const DIALOG = `<div style="${COVER}"><div style="margin:200px auto;width:500px;background:white">We and our partners store cookies on your device. <button>Accept all</button></div></div>`;

describe.concurrent('consent dialogs', () => {
  test.each([
    ['covers the page', page(ARTICLE + DIALOG)],
    [
      'appears after a second',
      page(
        `${ARTICLE}<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(DIALOG)}), 1000)</script>`,
      ),
    ],
    ['locks scrolling', page(ARTICLE + DIALOG, '<style>html,body{overflow:hidden}</style>')],
    [
      'lives in a shadow root',
      page(`${ARTICLE}<x-ask style="display:contents"><template shadowrootmode="open">${DIALOG}</template></x-ask>`),
    ],
  ])('one that %s leaves the layout as without it', async (_, html) => {
    const [plain, asked] = await Promise.all([site.render(page(ARTICLE)), site.render(html)]);
    expect(layoutOf(asked).texts).toEqual(layoutOf(plain).texts);
    expect(layoutOf(asked).size).toEqual(layoutOf(plain).size);
    expect(asked.notes).toEqual(['consent-removed']);
    expect(plain.notes).toEqual([]);
  });

  test("one in another host's frame is removed", async () => {
    const frame = site.other(site.serve(page('Your choices <button>Agree</button>')));
    const result = await site.render(
      page(`${ARTICLE}<div style="${COVER}"><iframe title="Consent message" src="${frame}"></iframe></div>`),
    );
    expect(textOf(result)).not.toContain('Your choices');
    expect(result.notes).toEqual(['consent-removed']);
  });

  test('a known one is declined by its own button, and what it held back is captured', async () => {
    const reject = `banner.remove(); document.body.insertAdjacentHTML('beforeend', '<p>Declined</p>')`;
    const result = await site.render(
      page(`${ARTICLE}<div id="cmplz-cookiebanner-container"><div id="banner" class="cmplz-cookiebanner" style="${COVER}">
        <button class="cmplz-accept">Kyllä</button><button class="cmplz-deny" onclick="${reject}">Ei</button></div></div><script>0</script>`),
    );
    expect(textOf(result)).toMatch(/Declined$/);
    expect(result.notes).toEqual(['consent-removed']);
  });

  test('one that pins the page does not keep it from loading on scroll', async () => {
    const load = `<script>onscroll = () => scrollY > 1000 && (slot.textContent = 'Loaded')</script>`;
    const result = await site.render(
      page(`${ARTICLE}<p id="slot">…</p>${DIALOG}${load}`, '<style>body{position:fixed}</style>'),
    );
    expect(textOf(result)).toMatch(/Loaded$/);
  });

  test('a login dialog that is the page stays', async () => {
    const result = await site.render(
      page(
        `<div role="dialog" style="${COVER}"><form><h1>Sign in</h1><input><input type="password"><p>By going on you accept our cookie policy.</p><button>Continue</button></form></div>`,
      ),
    );
    expect(textOf(result)).toContain('Sign in');
    expect(result.notes).toEqual([]);
  });

  test('a fixed header that links to a cookie recipe stays', async () => {
    const result = await site.render(
      page(
        `<header style="position:fixed;top:0"><a href="/">Home</a> <a href="/c">Our best chocolate cookie recipes</a></header>${ARTICLE}`,
      ),
    );
    expect(textOf(result)).toContain('cookie recipes');
  });
});
