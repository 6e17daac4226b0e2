// Each input is a long run that a careless pattern would read again from every position, which would take hours.
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { DESCRIPTORS, renderedPage } from '@/lib/describe';
import { refreshTarget } from '@/lib/egress/headers';
import { resourceFoldersOf } from '@/lib/formats/saved/html';
import { mhtmlKeys } from '@/lib/formats/saved/mhtml';
import { readDate } from '@/lib/formats/tables/dates';
import { snapshotOfHtml } from '@/lib/markup';
import { compareCaptures, sliceIntoZones } from '@/lib/segment';
import { extractAs, listingOf } from '../segment/pages';

const LONG = 1_000_000;
const long = (unit) => unit.repeat(LONG / unit.length);

/** Vitest's own timeout cannot interrupt a pattern that is matching, and that of `vm` can. */
const ending = (run) => runInNewContext('run()', { run }, { timeout: 60_000 });

function pageWith(text) {
  const item = (name) => `<li><h2><a href="/${name}">${name}</a></h2><p>A walk ${text}</p></li>`;
  const body = `<h1>Walks</h1><ul>${['Weir', 'Mill', 'Lock'].map(item).join('')}</ul>
    <p>${text}</p><pre>${text}</pre><p>Note<sup>${text}</sup></p><p>The end.</p>`;
  return snapshotOfHtml(`<title>Walks</title><main>${body}</main>`, 'https://walks.test/').snapshot;
}

test.each([
  ['digits', `${long('1')}é`],
  ['spaces that do not break', `a${long('\u00a0')}b`],
])('a page with a long run of %s is read to its end', (_, text) => {
  const page = pageWith(text);
  ending(() => {
    for (const descriptor of Object.values(DESCRIPTORS))
      descriptor.compute(renderedPage(page), descriptor.defaultParameters);
    for (const type of ['article', 'product', 'forum']) expect(extractAs(type, page).title).toBe('Walks');
    expect(listingOf(page).map(({ title }) => title)).toEqual(['Weir', 'Mill', 'Lock']);
    expect(sliceIntoZones(page).at(-1).passages.at(-1).text).toContain('The end.');
    expect(compareCaptures(page, pageWith(`${text} more`)).score).toBeGreaterThan(0);
  });
});

test('so are headers, saved files and dates with long runs of spaces', () => {
  const spaces = long(' ');
  ending(() => {
    expect(refreshTarget(`0;url=${spaces}/a${spaces}b\nc`, 'https://a.test/')).toBeUndefined();
    expect(mhtmlKeys(Buffer.from(`\ncontent-location:a${spaces}b`)).size).toBe(1);
    expect(resourceFoldersOf(Buffer.from(`<a b=${spaces}c><img src="a_files/b">`), 'text/html')).toEqual(['a_files']);
    expect(readDate(`1${spaces}May`, {})).toMatch(/cannot be read/);
  });
});
