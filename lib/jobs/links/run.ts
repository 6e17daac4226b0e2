// What the two jobs that check a run's links share.
import type { Db } from '@/lib/db';
import { RenderRequest } from '@/lib/render-request';
import { wakeCrawl } from '@/lib/store/crawls';
import { lockImport } from '@/lib/store/imports';
import { OF_LIVE_CORPUS } from '@/lib/store/lookup';
import { CHECKS_LINKS } from '@/lib/store/runs';

export async function checksLinks(db: Db, { id }: { id: string }): Promise<boolean> {
  return (await db.import.count({ where: { id, AND: [CHECKS_LINKS, OF_LIVE_CORPUS] } })) > 0;
}

/** Links are asked for as the run's pages were. */
export async function requestOfRun(db: Db, importId: string, origin: string): Promise<RenderRequest> {
  const capture = await db.capture.findFirst({
    where: { importId, url: { startsWith: origin } },
    select: { request: true },
  });
  return RenderRequest.parse(capture?.request ?? {});
}

/** Links that have no answer by now are reported as not checked. */
export async function endChecks(db: Db, { id }: { id: string }): Promise<void> {
  await db.$transaction(async (tx) => {
    const { record } = await lockImport(tx, id);
    await tx.import.updateMany({ where: { id }, data: { checksLinks: false } });
    if (record.kind === 'crawl') await wakeCrawl(tx, id);
  });
}
