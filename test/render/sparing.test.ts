// What a render leaves out, or takes from an earlier page.
import { gzipSync } from 'node:zlib';
import thirdPartyWeb from 'third-party-web/nostats-subset.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { credentialsOf } from '@/lib/credentials';
import { isTracker, TRACKERS } from '@/lib/render/live/trackers';
import { answer } from '@/test/support/fixture-server';
import { block, boxOf, ok, page, picture, rendererFor, textOf, useSite } from './support';

const PUBLIC = { 'cache-control': 'max-age=600' };

describe('what the pages of a site share', () => {
  const site = useSite({ concurrency: 1 });
  const timesAsked = (url) => site.server.requests.filter((request) => site.server.origin + request.url === url).length;
  const scriptOf = (source, headers = PUBLIC) =>
    site.serve(answer(200, source, { ...headers, 'content-type': 'text/javascript' }));

  test('the next page finds its pictures cached', async ({ task }) => {
    const src = site.serve(answer(200, picture(70, 30), { ...PUBLIC, 'content-type': 'image/svg+xml' }));
    for (let visit = 0; visit < 3; visit++) {
      const result = await site.render(page(`<p>Words</p><img id="logo" src="${src}">`), { cacheScope: task.id });
      expect(boxOf(result, 'logo')?.width).toBe(70);
    }
    expect(timesAsked(src)).toBe(1);
  });

  test.for([
    ['storage', ''],
    ['cookies', 'document.cookie = "seen=1";'],
  ])('the next page finds none of the last one’s %s', async ([, alsoKeep], { task }) => {
    const source = `(async () => {
      const found = [document.cookie, name, localStorage.length, sessionStorage.length, history.length > 2,
        (await indexedDB.databases()).length, (await caches.keys()).length,
        (await navigator.serviceWorker.getRegistrations()).length].filter(Boolean);
      const keep = () => (name = localStorage.seen = sessionStorage.seen = 'yes');
      keep(), addEventListener('pagehide', keep), history.pushState(0, ''), indexedDB.open('seen');
      ${alsoKeep}
      await Promise.all([caches.open('seen'), navigator.serviceWorker.register('${scriptOf('')}')]);
      out.append('Found: ' + found.length);
    })(), setTimeout(() => {}, 800)`;
    const html = page(`<p id="out"></p><script>${source}</script>`);
    for (let visit = 0; visit < 3; visit++)
      expect(textOf(await site.render(html, { cacheScope: task.id }))).toBe('Found: 0');
  });

  test('each page has the whole limit on downloads', async ({ task }) => {
    const small = await rendererFor([site.server.host], { concurrency: 1, limits: { transferBytes: 150_000 } });
    onTestFinished(() => small.close());
    const html = page(`<p>Words</p><script>setTimeout(() => {}, 500)</script><!--${'x'.repeat(100_000)}-->`);
    for (let visit = 0; visit < 2; visit++)
      ok(await small.render({ kind: 'live', url: site.serve(html) }, { cacheScope: task.id }));
  });

  /** Its cookie rules out the browser's own cache, and goes with no request for a resource. */
  const withCookie = (html, path = '/elsewhere') => answer(200, html, { 'set-cookie': `who=me; Path=${path}` });

  test('a site that sets cookies shares its public style sheets and scripts, packed or in an old encoding', async () => {
    const css = { ...PUBLIC, 'content-type': 'text/css', 'content-encoding': 'gzip', vary: 'Accept-Encoding' };
    const sheet = site.serve(answer(200, gzipSync('#box{width:123px}'), css));
    const latin = {
      'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT',
      'content-type': 'text/javascript;charset=latin1',
    };
    const script = site.serve(answer(200, Buffer.from('box.append("Grüße")', 'latin1'), latin));
    const html = page(
      `${block('box', 50)}<script src="${script}"></script>`,
      `<link rel="stylesheet" href="${sheet}">`,
    );
    for (let visit = 0; visit < 4; visit++) {
      const result = await site.render(withCookie(html), { cacheScope: 'a' });
      expect([boxOf(result, 'box')?.width, textOf(result), result.notes]).toEqual([123, 'box Grüße', []]);
    }
    expect([sheet, script].map(timesAsked)).toEqual([2, 2]);
  });

  test.for([
    ['is private', { headers: { 'cache-control': 'private, max-age=600' }, cookies: ['/elsewhere'] }],
    ['says nothing of its life', { headers: {} }],
    ['sets a cookie', { headers: { 'cache-control': 'public, max-age=600', 'set-cookie': 'a=1' } }],
    ['was first asked for with a cookie', { cookies: ['/'] }],
    ['is then asked for with a cookie', { cookies: ['/elsewhere', '/'] }],
    ['was asked for with access', { first: { access: { headers: { 'x-key': 'secret' } } } }],
    ['was kept for another import', { first: { cacheScope: 'b' } }],
    ['was kept for another language', { first: { language: 'fi' } }],
  ])('a script is fetched anew if it %s', async ([, { headers, cookies = [], first = {} }], { task }) => {
    const script = scriptOf('', headers);
    const html = page(`<p>Words</p><script src="${script}"></script>`);
    const credentials = first.access && credentialsOf(first.access, site.server.origin);
    const visits = [{ ...first, credentials }, {}].map((how) => ({ cacheScope: task.id, ...how }));
    // Sharing starts with a site's second page.
    for (const how of visits) await site.render(page('<p>Words</p>'), how);
    for (const [at, how] of visits.entries())
      await site.render(cookies[at] ? withCookie(html, cookies[at]) : html, how);
    expect(timesAsked(script)).toBe(2);
  });

  test('pages that have no scope, or a password in their URL, share nothing', async ({ task }) => {
    const script = scriptOf('');
    const url = site.serve(page(`<p>Words</p><script src="${script}"></script>`));
    for (let visit = 0; visit < 3; visit++) {
      ok(await site.visit(url));
      ok(await site.visit(url.replace('//', '//me:secret@'), { cacheScope: task.id }));
    }
    expect(timesAsked(script)).toBe(6);
  });
});

describe('trackers and media', () => {
  const site = useSite({ resolve: async () => ['127.0.0.1'] });

  test('a tracker’s script is never asked for, but a widget’s is', async () => {
    const scripts = ['www.google-analytics.com', 'widget.trustpilot.com'].map((host) =>
      site
        .serve(answer(200, `out.append('${host}')`, { 'content-type': 'text/javascript' }))
        .replace('127.0.0.1', host),
    );
    const result = await site.render(
      page(`<p id="out"></p>${scripts.map((src) => `<script src="${src}"></script>`).join('')}`),
    );
    expect(textOf(result)).toBe('widget.trustpilot.com');
  });

  test('a tracker’s own site keeps its scripts, and the list knows every tracker', () => {
    const script = 'https://static.hotjar.com/app.js';
    expect(['https://a.test/', 'https://www.hotjar.com/'].map((url) => isTracker(script, url))).toEqual([true, false]);
    expect(thirdPartyWeb.entities.map(({ name }) => name)).toEqual(expect.arrayContaining([...TRACKERS]));
  });

  test('media loads, and then stands still', async () => {
    const samples = 80_000;
    const wav = Buffer.alloc(44 + samples, 128);
    Buffer.from(
      'RIFF\xa4\x38\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x80\x38\x01\0',
      'latin1',
    ).copy(wav);
    const src = site.serve(answer(200, wav, { 'content-type': 'audio/wav' }));
    const report = `setTimeout(() => out.append([clip.duration, clip.paused, Math.round(2 * clip.currentTime)]), 1100)`;
    const result = await site.render(
      page(`<video id="clip" src="${src}" autoplay muted></video><p id="out"></p><script>${report}</script>`),
    );
    expect(textOf(result)).toBe('10,false,0');
  });
});
