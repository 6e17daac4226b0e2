import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Readability } from '@mozilla/readability';
import readabilityPackage from '@mozilla/readability/package.json';
import { JSDOM, VirtualConsole } from 'jsdom';

const BLOCKS = 'p,div,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,pre,br,blockquote,figcaption,section';

/** Readability's title and text for a saved page, cached beside the renders, since jsdom is slow. */
export async function readabilityText(file: string, cacheDir: string): Promise<string> {
  const folder = join(cacheDir, `readability-${readabilityPackage.version}`);
  const path = join(folder, `${basename(file)}.txt`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, extract(readFileSync(file, 'utf8')));
    // jsdom frees a window only on a later turn of the event loop.
    await setImmediate();
  }
  return readFileSync(path, 'utf8');
}

function extract(html: string): string {
  // Readability drops style sheets unread, and jsdom would spend most of its time on them.
  const { window } = new JSDOM(html.replace(/<style[\s>][^]*?<\/style>/gi, ''), {
    virtualConsole: new VirtualConsole(),
  });
  const article = new Readability(window.document, { serializer: (node) => node as Element }).parse();
  if (!article?.content) return '';
  // Its own `textContent` would join the last word of one block to the first of the next.
  for (const block of article.content.querySelectorAll(BLOCKS)) {
    block.before('\n');
    block.after('\n');
  }
  return `${article.title}\n${article.content.textContent}`;
}
