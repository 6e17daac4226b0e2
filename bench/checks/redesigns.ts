// Real redesigns, from the histories of the repositories in `redesigns.json`. Someone must read what this prints.
import fs from 'node:fs';
import path from 'node:path';
import type { ComparedPage } from '@/lib/schemas';
import { Session } from '../sites/session';
import { withRun } from '../testbed/harvest';
import REDESIGNS from './redesigns.json';
import { savedSite, serve } from './saved-site';

const BUDGET = { before: 100, after: 260 };

/** The old site is crawled, replaced at the same origin, and crawled again. */
export async function redesigns(
  dataDir: string,
  output: string,
  isChosen: (site: { name: string; split: string }) => boolean,
): Promise<void> {
  for (const redesign of REDESIGNS.filter(isChosen))
    await withRun(output, async (run) => {
      const { name, exclude } = redesign;
      const [before, after] = ['before', 'after'].map((side) =>
        savedSite(path.join(dataDir, 'redesigns', name, side), redesign),
      );
      let answer = before;
      const data = path.join(output, `${name}.data`);
      const session = new Session(run, await serve(run, (...asked) => answer(...asked)), output, data);
      if (!fs.existsSync(data)) {
        const excluded = exclude.flatMap((glob) => ['--exclude', glob]);
        await session.crawl(name, '/', '--max-pages', String(BUDGET.before), ...excluded);
        answer = after;
        await session.crawl(name, '/', '--max-pages', String(BUDGET.after), ...excluded);
      } else await session.forget();
      const { lines, stderr } = await session.run(
        'compare',
        '--corpus',
        name,
        '--report',
        path.join(output, `${name}.html`),
      );
      console.log(`\n${name}\n${stderr}`);
      for (const { path: own, findings } of lines as ComparedPage[])
        for (const { severity, rule, message } of findings) console.log([severity, rule, own, message].join('\t'));
    });
}
