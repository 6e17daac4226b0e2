// The templates of sites that people built, against those that `sites.json` gives.
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/lib/learn';
import { decodeSnapshot } from '@/lib/snapshot';
import { printHeader } from '../genres/table';
import { Session } from '../sites/session';
import { score } from '../sites/templates';
import { withRun } from '../testbed/harvest';
import { savedSite, serve } from './saved-site';
import SITES from './sites.json';

const BUDGET = 70;

/** A site is crawled once, and its snapshots are kept in `output`. */
export async function templates(
  dataDir: string,
  output: string,
  isChosen: (site: { name: string; split: string }) => boolean,
): Promise<void> {
  const sites = SITES.filter(isChosen);
  for (const site of sites.filter(({ name }) => !fs.existsSync(path.join(output, name))))
    await withRun(output, async (run) => {
      const port = await serve(run, savedSite(path.join(dataDir, 'sites', site.name), site));
      const data = path.join(output, `${site.name}.data`);
      fs.rmSync(data, { recursive: true, force: true });
      await new Session(run, port, output, data).crawl(
        site.name,
        site.start,
        '--max-pages',
        String(BUDGET),
        '--ignore-robots',
      );
    });

  printHeader('Site', 'Pages', 'True templates', 'Found', 'Adjusted Rand index');
  for (const { name, split, templates: patterns } of sites) {
    const pages = fs.readdirSync(path.join(output, name)).flatMap((file) => {
      const snapshot = decodeSnapshot(fs.readFileSync(path.join(output, name, file)));
      const [truth] =
        Object.entries(patterns).find(([, pattern]) =>
          new RegExp(pattern as string).test(new URL(snapshot.url).pathname),
        ) ?? [];
      return truth ? { truth, snapshot } : [];
    });
    // A saved site may hold one page as both `/a/` and `/a.html`.
    const copies = groupBy(pages, ({ snapshot }) => snapshot.url.replace(/\/*((index)?\.html)?$/, ''));
    score(
      `${name} (${split})`,
      [...copies.values()].map(([first]) => first),
    );
  }
}
