import path from 'node:path';
import { debianRoot } from '../testbed/packages';
import { startMediaWiki } from '../testbed/software/mediawiki';
import { serveFolder } from '../testbed/static-server';
import type { Run } from '../testbed/types';
import { wiki } from './content';
import { check, Session } from './session';

const WIKI_BUDGET = 250;
const MANUAL_BUDGET = 120;

/** A wiki has no sitemap, and no end of histories, diffs and special pages. */
export async function mediaWiki(run: Run, output: string): Promise<void> {
  const { texts, articles } = wiki();
  const session = new Session(run, await startMediaWiki(run, texts), output);
  const { pages, patterns } = await session.crawl('mediawiki', '/', '--max-pages', String(WIKI_BUDGET));
  const seen = patterns.reduce((sum, pattern) => sum + pattern.seen, 0);
  console.log(
    `  ${seen} URLs seen, in ${patterns.length} patterns: ${patterns.map(({ pattern, seen, taken }) => `${pattern} ${taken}/${seen}`).join(', ')}`,
  );
  check('it ends within its budget', pages.length <= WIKI_BUDGET, true);
  const found = pages
    .filter(({ outcome }) => outcome === 'ok')
    .map(({ url }) => decodeURIComponent(url).replaceAll('_', ' '));
  check(
    `the ${articles.length} articles are found`,
    articles.filter((title) => !found.includes(`${session.origin}/wiki/${title}`)),
    [],
  );
}

export async function pythonManual(run: Run, output: string): Promise<void> {
  const root = path.join(await debianRoot(run, ['python3.11-doc']), 'usr/share/doc/python3.11/html');
  await new Session(run, await serveFolder(run, root), output).crawl(
    'python',
    '/',
    '--max-pages',
    String(MANUAL_BUDGET),
  );
}
