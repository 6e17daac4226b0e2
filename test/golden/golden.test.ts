// Each page here is named for a pattern, and the Markdown file beside it is what `extract` must give. Where markup
// alone gives something else, that is in NAME.markup.md. `npx vitest run golden -u` writes them again.
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { extractedPage } from '@/lib/answer/lines';
import { answerPage } from '@/lib/answer/page';
import { extractHtml } from '@/library';
import { useSite } from '../render/support';

const site = useSite();
const here = (name) => path.join(import.meta.dirname, name);
const names = fs.readdirSync(here('.')).flatMap((file) => /(.*)\.html$/.exec(file)?.[1] ?? []);

/** What the name's first word asks for, so that a change elsewhere leaves the file alone. */
function digest(name, page) {
  const { notes, markdown, records, next, authors, published, modified, language, description, image, product } = page;
  const lines = (fields) =>
    Object.entries(fields).flatMap(([field, value]) =>
      value === null || value.length === 0 ? [] : `${field}: ${JSON.stringify(value)}\n`,
    );
  const parts = {
    content: [lines({ notes }), `${markdown}\n`],
    fields: [
      lines({ authors, published, modified, language, description, image, product, next }),
      ...page.posts.map(lines),
    ],
    records: [
      lines({ count: records.length, next }),
      ...records.map(({ box: _, text: __, ...fields }) => lines(fields)),
    ],
  }[name.split('--')[0]];
  return parts
    .map((part) => [part].flat().join(''))
    .filter(Boolean)
    .join('\n')
    .replaceAll(site.server.origin, '');
}

test.concurrent.for(names)('%s', async (name, { expect }) => {
  site.routes[`/${name}`] = fs.readFileSync(here(`${name}.html`), 'utf8');
  const url = `${site.server.origin}/${name}`;
  const loaded = await site.visit(url, { noPictures: true });
  const rendered = digest(
    name,
    extractedPage(answerPage({ ...loaded, rendered: true, url, finalUrl: url }, { content: {} })),
  );
  await expect(rendered).toMatchFileSnapshot(here(`${name}.md`));

  const fromMarkup = digest(name, await extractHtml(site.routes[`/${name}`], { url }));
  if (fs.existsSync(here(`${name}.markup.md`))) await expect(fromMarkup).toMatchFileSnapshot(here(`${name}.markup.md`));
  else expect(fromMarkup).toBe(rendered);
});
