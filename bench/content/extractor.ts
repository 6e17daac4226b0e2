// Extracts pages with Pagekin's built library or with Defuddle. It reads `{html, url}` lines, and writes one for each.
import { createInterface } from 'node:readline';
import { Defuddle } from 'defuddle/node';
import { parseHTML } from 'linkedom';
import type * as Library from '@/library/api';
import type { Extracted } from './peers';

const BLOCK_EDGE = /<\/?(p|div|li|dt|dd|td|th|tr|h\d|pre|br|blockquote|figcaption|section)\b[^>]*>/gi;

/** The function that it gives puts the result in the benchmark's form, which is not timed. */
type Extractor = (html: string, url: string) => Promise<() => Partial<Extracted>>;

const EXTRACTORS: Record<string, () => Promise<Extractor>> = {
  async Pagekin() {
    const { extractHtml } = (await import(
      new URL('../../dist/library/index.js', import.meta.url).href
    )) as typeof Library;
    return async (html, url) => {
      const { text, authors, published, product, posts } = await extractHtml(html, { url, keepAnyway: true });
      return () => ({ text, authors: authors.join('; '), published, product, posts: posts.length });
    };
  },
  Defuddle: async () => async (html, url) => {
    const { content, author, published } = await Defuddle(parseHTML(html).document, url || undefined, {
      useAsync: false,
    });
    const plain = (): string =>
      parseHTML(`<main>${content.replace(BLOCK_EDGE, '\n$&')}</main>`).document.querySelector('main')!.textContent;
    return () => ({ text: plain(), authors: author, published });
  },
};

const extract = await EXTRACTORS[process.argv[2]]();
// Defuddle logs to standard output.
console.log = console.error = console.warn = () => {};
for await (const line of createInterface({ input: process.stdin })) {
  const { html, url } = JSON.parse(line) as { html: string; url: string };
  const start = performance.now();
  const result = await extract(html, url).catch(() => null);
  const ms = performance.now() - start;
  process.stdout.write(`${JSON.stringify({ ...result?.(), ms })}\n`);
}
