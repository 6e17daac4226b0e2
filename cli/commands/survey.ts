// Commands that look over a whole corpus.
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import type { ExportFormat, GroupFilter, PageType } from '@/lib/schemas';
import { changeShare } from '@/lib/schemas';
import { counted } from '@/lib/formats/quantities';
import { withClient } from '../clients';
import { untilReady } from '../clients/client';
import { note, print, write, type Printing } from '../output';
import { writeParts } from './report-file';

const SHOWN_URLS = 3;

type Flags = Printing & { corpus: string };

export function groupCommand(flags: Flags & GroupFilter): Promise<void> {
  const { corpus, site, all } = flags;
  return withClient(async (client) => {
    await client.ensurePageTypes(corpus);
    const { groups, labelledToo, leftOut } = await untilReady(() => client.groups(corpus, { site, all }));
    if (groups.length === 0) note(`The corpus has no rendered pages${site ? ` of the site ${site}` : ''}.`);
    else if (labelledToo && !all) note('No page is unlabelled, so all were grouped.');
    if (leftOut > 0)
      note(`${counted(leftOut, 'page')} past the limit of one run were left out. Narrow it with --site.`);
    for (const { size, urlPattern, urlPatterns, pages, pageType, notes } of groups) {
      const urls = pages.map(({ url }) => url);
      await print(flags, { size, urlPattern, urls, pageType, notes, urlPatterns }, () => [
        `${titleOf(pageType)}, ${counted(size, 'page')}: ${urlPatterns.join(' ')}`,
        ...urls.slice(0, SHOWN_URLS).map((url) => `  ${url}`),
      ]);
    }
  });
}

function titleOf(pageType: PageType | null): string {
  if (!pageType) return 'No page type yet';
  return `${PAGE_TYPES[pageType.name].title}${pageType.unsure ? ' (not sure)' : ''}`;
}

export function changesCommand(flags: Flags & { limit?: number }): Promise<void> {
  return withClient(async (client) => {
    const changes = await untilReady(() => client.changes(flags.corpus));
    if (changes.length === 0) note('No page of the corpus has been captured twice.');
    for (const { page, ...change } of changes.slice(0, flags.limit)) {
      const { score, added, removed, moved, edited } = change;
      const blocks = page.failure
        ? `now fails: ${page.failure.message}`
        : `${added} blocks added, ${removed} removed, ${moved} moved, ${edited} edited`;
      await print(
        flags,
        { url: page.name, category: page.category?.name ?? null, ...change, failure: page.failure },
        () => `${changeShare(score).padStart(4)}  ${page.name}  (${blocks})`,
      );
    }
  });
}

export function exportCommand(flags: Flags & { format?: ExportFormat; output?: string }): Promise<void> {
  const { corpus, output } = flags;
  const format = flags.format ?? (flags.json || output?.endsWith('.jsonl') ? 'jsonl' : 'csv');
  return withClient(async (client) => {
    await client.ensurePageTypes(corpus);
    const parts = await client.exportPages(corpus, format);
    if (output === undefined) for await (const part of parts) await write(part);
    else await writeParts(output, parts);
  });
}
