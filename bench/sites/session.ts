// Runs the built command against one piece of software, and keeps what it rendered for the template benchmark.
import fs from 'node:fs';
import path from 'node:path';
import { connect, type Db } from '@/lib/db';
import { holdEmbedded } from '@/lib/db/embedded/hold';
import { embeddedUrl } from '@/lib/db/embedded/paths';
import type { Crawl, SiteReport } from '@/lib/schemas';
import { pagekin, type Finished } from '@/test/support/pagekin';
import { HOST } from '../testbed/processes';
import type { Run } from '../testbed/types';

/** What `site --json` prints. */
export type SiteOutput = SiteReport & Pick<Crawl, 'complete' | 'patterns' | 'skipped' | 'message'>;

export class Session {
  readonly origin: string;

  /** `output` takes the reports and the snapshots. */
  constructor(
    run: Run,
    private readonly port: number,
    readonly output: string,
    readonly data: string = path.join(run.scratch, 'pagekin'),
  ) {
    this.origin = `http://${HOST}:${port}`;
    fs.mkdirSync(output, { recursive: true });
  }

  run(...args: string[]): Promise<Finished> {
    return pagekin([...args, '--json'], { PAGEKIN_DATA: this.data, PAGEKIN_ALLOW_HOSTS: `${HOST}:${this.port}` });
  }

  async crawl(corpus: string, from: string, ...flags: string[]): Promise<SiteOutput> {
    const start = performance.now();
    const report = path.join(this.output, `${corpus}.html`);
    const { code, lines, stderr } = await this.run(
      'site',
      this.origin + from,
      '--corpus',
      corpus,
      '--report',
      report,
      ...flags,
    );
    if (code !== 0) throw new Error(stderr);
    const [site] = lines as SiteOutput[];
    const secs = Math.round((performance.now() - start) / 1000);
    console.log(
      `${corpus}: ${site.pages.length} URLs in ${secs} s, ${site.templates.length} templates, complete: ${site.complete}`,
    );
    await this.keepSnapshots(corpus, site);
    return site;
  }

  /** Drops stored answers, so that today's rules judge the captures of an earlier run. */
  forget(): Promise<void> {
    return this.using(async (db) => {
      await db.analysis.deleteMany();
      await db.descriptor.deleteMany({ where: { kind: 'facts' } });
    });
  }

  private async using(use: (db: Db) => Promise<void>): Promise<void> {
    const hold = await holdEmbedded(this.data, console.error);
    const db = connect(embeddedUrl(this.data));
    await use(db).finally(() => db.$disconnect().then(() => hold.release()));
  }

  private async keepSnapshots(corpus: string, { pages }: SiteOutput): Promise<void> {
    const folder = path.join(this.output, corpus);
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder);
    await this.using(async (db) => {
      for (const [at, { picture, template }] of pages.entries()) {
        const row =
          picture && template !== null && (await db.snapshot.findUnique({ where: { captureId: picture.captureId } }));
        if (row) fs.writeFileSync(path.join(folder, `${String(at).padStart(4, '0')}.snapshot`), row.bytes);
      }
    });
  }
}

/** Prints a claim, and fails the run if it does not hold. */
export function check(claim: string, found: unknown, wanted: unknown): void {
  const holds = JSON.stringify(found) === JSON.stringify(wanted);
  console.log(
    holds ? `  ok: ${claim}` : `  FAILED: ${claim}. Found ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}.`,
  );
  if (!holds) process.exitCode = 1;
}
