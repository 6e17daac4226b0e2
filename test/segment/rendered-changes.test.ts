import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareCaptures } from '@/lib/segment';
import { decodeSnapshot, encodeSnapshot } from '@/lib/snapshot';
import { ARTICLE, ok, page, useSite } from '../render/support';
import { releasedRows } from '../snapshot/released';

const site = useSite();

/** Renders a saved page, and gives its snapshot as it would be read from the database. */
async function capture(html, { url = '', replayUrl = 'https://saved.invalid/page.html' } = {}) {
  const saved = { format: 'html', contentType: 'text/html; charset=utf-8', resource: async () => null };
  const result = await site.renderer.render({ kind: 'saved', url, replayUrl, bytes: Buffer.from(html), ...saved });
  return decodeSnapshot(encodeSnapshot(ok(result).snapshot));
}

async function changesBetween(template, old, fresh) {
  const [before, after] = await Promise.all(
    [old, fresh].map((part) => capture(page(template.replace('§', part) + ARTICLE))),
  );
  return compareCaptures(before, after).changes;
}

const SIZE = 'width="200" height="100"';
const dataUrl = (colour) => `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' fill='${colour}'/%3E`;

describe.concurrent('a change in a rendered page', () => {
  test.each([
    ['an inline SVG', `<svg ${SIZE}><path d="§"/></svg>`, 'M0 0h90v90z', 'M0 0v90h90z'],
    [
      'a symbol',
      `<svg style="display:none"><symbol id="s"><circle r="§"/></symbol></svg><svg ${SIZE}><use href="#s"/></svg>`,
      9,
      50,
    ],
    ['a query', `<img ${SIZE} alt="Bag" src="photo?id=§">`, 1, 2],
    ['a data URL', `<img ${SIZE} src="§">`, dataUrl('red'), dataUrl('blue')],
    ['a source set', `<picture><source srcset="§.webp"><img ${SIZE} src="same.png"></picture>`, 'a', 'b'],
    ['a poster', `<video ${SIZE} poster="§.png"></video>`, 'a', 'b'],
    ['a background', '<div style="height:300px;background:url(§.png)"><h2>Welcome</h2></div>', 'a', 'b'],
    ['the page’s background', '<style>body{background:url(§.png)}</style>', 'a', 'b'],
    ['a pseudo-element', `<style>h1::before{content:'';padding:9px;background:url(§.png)}</style>`, 'a', 'b'],
  ])('is a picture: %s', async (_, ...parts) => {
    expect(await changesBetween(...parts)).toMatchObject([{ kind: 'edited', aspects: ['picture'] }]);
  });

  test.each([
    ['a typeface', '<p style="height:40px;font-family:§">Now $10</p>', 'serif', 'monospace'],
    ['italics', '<p style="height:40px;font-style:§">Now $10</p>', 'normal', 'italic'],
    ['an ancestor’s line', '<p style="height:40px;text-decoration:§"><b>Now $10</b></p>', 'none', 'line-through'],
    ['one word struck out', '<p style="height:40px">Now §</p>', '$10', '<s>$10</s>'],
  ])('is of style: %s', async (_, ...parts) => {
    expect(await changesBetween(...parts)).toMatchObject([
      { kind: 'edited', aspects: ['style'], oldText: 'Now $10', newText: 'Now $10' },
    ]);
  });

  test('is not a generated id, a defeated cache or a font’s build hash', async () => {
    const build = (
      id,
    ) => `<svg ${SIZE} class="c${id}"><clipPath id="${id}"/><circle r="9" style="clip-path:url(#${id})"/></svg>
      <p style="background:url(a.png?v=${id});font-family:__Inter_${id},serif">Text</p>`;
    expect(await changesBetween('§', build('a1b2c3'), build('d4e5f6'))).toEqual([]);
  });

  test('is not the folder that a saved copy is in', async () => {
    const html = page(`<p style="background:url(files/a.png)"><img ${SIZE} srcset="files/b.png"></p>${ARTICLE}`);
    const copies = await Promise.all(
      ['may', 'june'].map((month) => capture(html, { replayUrl: `https://saved.invalid/${month}/page.html` })),
    );
    expect(compareCaptures(...copies)).toEqual({ score: 0, changes: [] });
  });
});

describe.concurrent('against the snapshot that 0.1.0 stored', () => {
  const stored = new Map(releasedRows('Snapshot').map(({ captureId, bytes }) => [captureId, decodeSnapshot(bytes)]));
  const captures = releasedRows('Capture');
  const sample = (name) => ({
    old: stored.get(captures.find((row) => row.name === `pages/${name}.html`).id),
    html: readFileSync(`samples/pages/${name}.html`, 'utf8'),
  });

  test.each(['kilnyard-article', 'fernroom-listing', 'ridgesupply-product', 'waymark-forum'])(
    '%s has not changed',
    async (name) => {
      const { old, html } = sample(name);
      const fresh = await capture(html, { url: old.url });
      expect([old.version, fresh.version]).toEqual([1, 5]);
      expect([compareCaptures(old, fresh), compareCaptures(fresh, old)]).toEqual(
        Array(2).fill({ score: 0, changes: [] }),
      );
    },
  );

  test('new words are still seen', async () => {
    const { old, html } = sample('kilnyard-article');
    const { changes } = compareCaptures(old, await capture(html.replace('</h1>', ' at all</h1>')));
    expect(changes).toMatchObject([{ aspects: ['words'], newText: expect.stringContaining('alike at all') }]);
  });
});
