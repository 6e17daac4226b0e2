// What a render leaves out, or takes from an earlier page.
import { gzipSync } from 'node:zlib';
import thirdPartyWeb from 'third-party-web/nostats-subset.js';
import { describe, expect, test } from 'vitest';
import { credentialsOf } from '@/lib/credentials';
import { isTracker, TRACKERS } from '@/lib/render/live/trackers';
import { answer } from '@/test/support/fixture-server';
import { block, boxOf, page, textOf, useSite } from './support';

describe.concurrent('the cache of a site’s resources', () => {
  const site = useSite();
  const PUBLIC = { 'cache-control': 'max-age=600' };
  const timesAsked = (url) => site.server.requests.filter((request) => site.server.origin + request.url === url).length;

  test('gives a later page the same style sheet and script, packed or in an old encoding', async () => {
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
    for (let visit = 0; visit < 2; visit++) {
      const result = await site.render(html, { cacheScope: 'a' });
      expect([boxOf(result, 'box')?.width, textOf(result), result.notes]).toEqual([123, 'box Grüße', []]);
    }
    expect([sheet, script].map(timesAsked)).toEqual([1, 1]);
  });

  test.each([
    ['is private', { headers: { 'cache-control': 'private, max-age=600' } }],
    ['says nothing of its life', { headers: {} }],
    ['sets a cookie', { headers: { 'cache-control': 'public, max-age=600', 'set-cookie': 'a=1' } }],
    ['was first asked for with a cookie', { cookies: [true, false] }],
    ['is then asked for with a cookie', { cookies: [false, true] }],
    ['was asked for with access', { first: { access: { headers: { 'x-key': 'secret' } } } }],
    ['was kept for another import', { first: { cacheScope: 'b' } }],
    ['was kept for another language', { first: { language: 'fi' } }],
  ])('is passed over for a script that %s', async (_, { headers = PUBLIC, cookies = [], first = {} }) => {
    const script = site.serve(answer(200, '', { ...headers, 'content-type': 'text/javascript' }));
    const html = page(`<p>Words</p><script src="${script}"></script>`);
    const credentials = first.access && credentialsOf(first.access, site.server.origin);
    for (const [visit, how] of [{ ...first, credentials }, {}].entries())
      await site.render(answer(200, html, cookies[visit] ? { 'set-cookie': 'who=me' } : {}), {
        cacheScope: 'a',
        ...how,
      });
    expect(timesAsked(script)).toBe(2);
  });

  test('is not used for a page that has no scope', async () => {
    const script = site.serve(answer(200, '', { ...PUBLIC, 'content-type': 'text/javascript' }));
    for (let visit = 0; visit < 2; visit++) await site.render(page(`<p>Words</p><script src="${script}"></script>`));
    expect(timesAsked(script)).toBe(2);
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
