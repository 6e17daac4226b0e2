import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answer } from '../support/fixture-server';
import { ARTICLE, layoutOf, page, textOf, useSite } from './support';

const site = useSite();
const VEIL = 'position:fixed;inset:0;background:#0008;z-index:9';
const BOX = 'position:fixed;top:200px;left:400px;width:500px;background:white;z-index:10';
const BAR = 'position:fixed;bottom:0;left:0;right:0;background:white';
const SCRIPT = '<script>0</script>';

async function expectAsPlain(html, notes) {
  const [plain, covered] = await Promise.all([site.render(page(ARTICLE)), site.render(html)]);
  expect(layoutOf(covered).texts).toEqual(layoutOf(plain).texts);
  // A body of fixed height lets its last margin go.
  expect(Math.abs(covered.snapshot.height - plain.snapshot.height)).toBeLessThan(20);
  expect(covered.notes).toEqual(notes);
  expect(covered.snapshot.elements.filter(({ attributes }) => attributes.class === 'modal-backdrop')).toEqual([]);
}

describe.concurrent('a dialog is known by where it lies', () => {
  test.each([
    [
      'a newsletter that pins the page',
      `<script>setTimeout(() => { document.body.style.cssText = 'position:fixed;overflow:hidden;width:100%';
        document.body.insertAdjacentHTML('beforeend', '<div style="${VEIL}"><h2>Tilaa uutiskirje</h2><input type="email"><span>×</span></div>') }, 300)</script>`,
    ],
    [
      'an opaque age gate',
      `<style>html,body{height:100%;overflow:hidden}</style><div style="${VEIL};background:black"><h2>您是否年满十八岁？</h2><a href="/yes">是</a></div>`,
    ],
    [
      'a box beside its veil',
      `<div style="${VEIL}"></div><div style="${BOX}"><p>اختر بلدك</p><button>متابعة</button></div>`,
    ],
    [
      'a wrapper that fills the window, over its backdrop',
      `<div class="modal" role="dialog" style="position:fixed;inset:0;z-index:10"><div style="margin:200px;background:white"><p>Newsletter</p><button>Join</button></div></div>
       <div class="modal-backdrop" style="${VEIL}"></div>`,
    ],
    [
      'a native modal',
      `<dialog id="d">Scarica la nostra app <button>No</button></dialog><script>d.showModal()</script>`,
    ],
    [
      'one over a page that takes no clicks',
      `<style>body{pointer-events:none}</style><div style="${VEIL};pointer-events:auto"></div><div role="dialog" style="${BOX};pointer-events:auto">Sale <button>×</button></div>`,
    ],
    [
      'terms that are longer than the page',
      `<div style="${VEIL}"><div role="dialog">${'Hyväksyn nämä ehdot kokonaan. '.repeat(60)}<button>Jatka</button></div></div>`,
    ],
    ['one in a frame', `<iframe style="${VEIL};width:100%;height:100%" srcdoc="Subscribe"></iframe>`],
    [
      'a bar at the bottom',
      `<div style="${BAR}">Tunatumia vidakuzi kuboresha tovuti hii kwa ajili yako. <button>Sawa</button></div>`,
    ],
  ])('%s', (_, overlay) => expectAsPlain(page(ARTICLE + overlay), ['dialog-removed']));

  test('its words only choose the note', () =>
    expectAsPlain(
      page(
        `${ARTICLE}<div style="${BAR}">Tämä sivusto käyttää evästeitä kävijöiden laskemiseen. <button>Hyväksy</button></div>`,
      ),
      ['consent-removed'],
    ));

  test.each([
    [
      'an app of fixed panels',
      `<nav style="position:fixed;inset:0 80% 0 0">Inbox and all the other folders of your mail <button>Kept</button></nav><div style="position:fixed;inset:0 0 0 20%">${ARTICLE}</div>`,
    ],
    [
      'a fixed hero',
      `<div style="position:fixed;inset:0">We make boats, and have done so for years. <button>Kept</button></div><div style="position:relative;margin-top:100vh">${ARTICLE}</div>`,
    ],
    [
      'a pinned price',
      `${ARTICLE}<div style="${BAR}">The draw hoe, forged by hand. Now $39. <button>Kept</button></div>`,
    ],
    [
      'a fixed header',
      `<div style="position:fixed;top:0;width:100%">News from the valley, every Friday since the flood. <button>Kept</button></div>${ARTICLE}`,
    ],
    [
      'slides on top of each other',
      ['Second', 'Third', 'Kept']
        .map(
          (word) =>
            `<section class="slide" style="${VEIL}">A slide that says a few words about our work. <button>${word}</button></section>`,
        )
        .join(''),
    ],
  ])('%s stays', async (_, body) => {
    const result = await site.render(page(body + SCRIPT));
    expect(textOf(result)).toContain('Kept');
    expect(result.notes.join()).not.toContain('removed');
  });
});

describe.concurrent('real consent tools', () => {
  const TOOLS = {
    'vanilla-cookieconsent': (
      language,
      blocks,
    ) => `<link rel="stylesheet" href="/vanilla-cookieconsent/dist/cookieconsent.css">
      <script src="/vanilla-cookieconsent/dist/cookieconsent.umd.js"></script><script>CookieConsent.run({ hideFromBots: false, disablePageInteraction: ${blocks},
      categories: { necessary: {}, analytics: {} }, language: { default: '${language}', translations: { ${language}: { preferencesModal: { sections: [] },
      consentModal: { title: 'Hei', description: 'Mittaamme kävijämääriä, jos annat siihen luvan.', acceptAllBtn: 'Hyväksy' } } } } })</script>`,
    klaro: (
      language,
      blocks,
    ) => `<script>klaroConfig = { lang: '${language}', mustConsent: ${blocks}, services: [{ name: 'counter', purposes: ['analytics'] }] }</script>
      <script src="/klaro/dist/klaro.js"></script>`,
    tarteaucitronjs: (
      language,
      blocks,
    ) => `<script>tarteaucitronForceLanguage = '${language}'</script><script src="/tarteaucitronjs/tarteaucitron.js"></script>
      <script>tarteaucitron.services.counter = { key: 'counter', type: 'analytic', name: 'Counter', needConsent: true, cookies: [], js() {} };
      tarteaucitron.init({ orientation: '${blocks ? 'middle' : 'bottom'}', showIcon: false, showAlertSmall: false }); tarteaucitron.job = ['counter']</script>`,
  };
  site.routes['*'] = (request, response) => {
    const file = `node_modules${request.url.split('?')[0]}`;
    const type = file.endsWith('.css') ? 'text/css' : 'text/javascript; charset=utf-8';
    return (fs.existsSync(file) ? answer(200, fs.readFileSync(file), { 'content-type': type }) : answer(404))(
      request,
      response,
    );
  };

  test.each(
    Object.keys(TOOLS).flatMap((tool) => [
      [tool, 'fi', true],
      [tool, 'tr', false],
    ]),
  )('%s in %s (blocking: %s)', async (tool, language, blocks) => {
    const [plain, asked] = await Promise.all([
      site.render(page(ARTICLE)),
      site.render(page(ARTICLE + TOOLS[tool](language, blocks))),
    ]);
    expect(textOf(asked)).toBe(textOf(plain));
    expect(asked.snapshot.height).toBe(plain.snapshot.height);
    expect(asked.notes).toEqual(['consent-removed']);
  });
});
