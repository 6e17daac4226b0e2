// Facts are read a batch at a time, so that a site of any size takes the same memory.
import type { Located } from '../captures';
import type { Page, Site } from './site';

const PAGES_PER_READ = 200;

export function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += PAGES_PER_READ) yield items.slice(start, start + PAGES_PER_READ);
}

/** By capture id. Those that are not good are left out. */
export async function pagesOf(site: Site, captures: (Located | undefined)[]): Promise<Map<string | undefined, Page>> {
  const good = captures.flatMap((capture) => (capture?.outcome === 'ok' ? capture : []));
  const facts = await site.read(good.map(({ id }) => id));
  const pages = new Map<string, Page>();
  for (const capture of good)
    if (facts.has(capture.id)) pages.set(capture.id, await site.pageOf(capture, facts.get(capture.id)!));
  return pages;
}

/** Notes which of a corpus's selectors have matched something. */
export class Selectors {
  private readonly idle: Set<string>;

  constructor(all: string[]) {
    this.idle = new Set(all);
  }

  note(pages: Iterable<Page>): void {
    for (const { facts } of pages) for (const selector of facts.ignored) this.idle.delete(selector);
  }

  unmatched(): string[] {
    return [...this.idle];
  }
}
