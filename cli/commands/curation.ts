// Commands that look over a whole corpus.
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import type { ExportFormat, GroupFilter, PageType } from '@/lib/schemas';
import { changeShare } from '@/lib/schemas';
import { counted } from '@/lib/quantities';
import { untilAvailable, untilReady, WAIT_SECS, withClient, type Client } from '../client';
import { note, print, write, type Printing } from '../output';
import { writeParts } from './report-file';

const SHOWN_URLS = 3;

type Flags = Printing & { corpus: string };

export function groupCommand(flags: Flags & GroupFilter): Promise<void> {
  const { corpus, site, all } = flags;
  return withClient(async (client) => {
    await ensurePageTypes(client, corpus);
    const { groups, labelledToo, leftOut } = await untilReady((wait) =>
      client.api.GET('/corpora/{corpus}/groups', { params: { path: { corpus }, query: { site, all, wait } } }),
    );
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
    const changes = await untilReady((wait) =>
      client.api.GET('/corpora/{corpus}/changes', { params: { path: { corpus: flags.corpus }, query: { wait } } }),
    );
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

export function exportCommand(
  flags: Flags & { format?: ExportFormat; output?: string; predictions?: boolean },
): Promise<void> {
  const { corpus, output, predictions } = flags;
  const format = flags.format ?? (flags.json || output?.endsWith('.jsonl') ? 'jsonl' : 'csv');
  return withClient(async (client) => {
    await ensurePageTypes(client, corpus);
    const query = { format, ...(predictions && { predictions: 'true', wait: WAIT_SECS }) };
    const parts = await untilAvailable(() =>
      client.api.GET('/corpora/{corpus}/export', { params: { path: { corpus }, query }, parseAs: 'stream' }),
    );
    if (output !== undefined) return writeParts(output, parts);
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    for await (const part of parts ?? [])
      await write(decoder.decode(part, { stream: true }), { json: format === 'jsonl' });
  });
}

/** Pages that an earlier release captured lack page types until they have been worked out. */
async function ensurePageTypes({ api, local }: Client, corpus: string): Promise<void> {
  if (local) return local.updatePageTypes(corpus);
  const { pending } = await api.GET('/corpora/{corpus}/page-types', { params: { path: { corpus } } });
  if (pending > 0)
    note(`${counted(pending, 'page has', 'pages have')} no page type yet. The server is working them out.`);
}
