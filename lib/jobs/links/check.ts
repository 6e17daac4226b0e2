import { z } from 'zod';
import { Prisma, toJson, type NewJob } from '@/lib/db';
import { parseRobots } from '@/lib/egress';
import { siteOf } from '@/lib/formats/urls';
import { askForLink } from '@/lib/load/link';
import { SiteGate } from '@/lib/load/site-gate';
import { ById, type LinkAnswer } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { addressOn } from '@/lib/site/facts/reading';
import { credentialsFor } from '@/lib/store/access';
import { bulkJobOf } from '@/lib/store/render-queue';
import { ledgerInDatabase } from '@/lib/store/site-delays';
import { defineJob } from '../define';
import { checksLinks, endChecks, requestOfRun } from './run';

const LINKS_PER_TURN = 50;
/** A site that is down would otherwise cost a time limit for each of its files. */
const SILENCES_IN_A_ROW = 5;

const Payload = ById.extend({ origin: z.string() });
type Payload = z.infer<typeof Payload>;

/** Asks for a run's links one at a time, in one of the site's lanes, and keeps to its pauses and its Crawl-delay. */
export const checkLinksJob = defineJob<Payload>({
  name: 'check-links',
  payload: Payload,
  pool: 'markup',
  async run({ db, signal, checkRobots, openFetcher }, { id: importId, origin }) {
    if (!(await checksLinks(db, { id: importId }))) return;
    const request = await requestOfRun(db, importId, origin);
    const { robotsTxt } = await db.import.findUniqueOrThrow({ where: { id: importId }, select: { robotsTxt: true } });
    const { delaySecs } = parseRobots(origin, (request.honourRobots && robotsTxt) || '');
    const where = { importId, answer: { equals: Prisma.DbNull } };
    const links = await db.linkCheck.findMany({ where, take: delaySecs > 0 ? 1 : LINKS_PER_TURN });

    const options = {
      ...request,
      signal,
      cacheScope: importId,
      credentials: await credentialsFor(db, request, origin),
    };
    const gate = new SiteGate(await ledgerInDatabase(db, [siteOf(origin)]), checkRobots);
    const fetcher = await openFetcher();
    try {
      let silences = 0;
      for (const { key, path } of links) {
        const reply = await askForLink(origin + path, options, gate, fetcher.fetch);
        signal.throwIfAborted();
        if (reply.outcome === 'paused') return { delaySecs: reply.secsLeft };
        const answer: LinkAnswer = {
          status: reply.status,
          finalAddress: addressOn(origin, reply.finalUrl),
          isHtml: reply.isHtml,
        };
        await db.linkCheck.updateMany({ where: { importId, key }, data: { answer: toJson(answer) } });
        silences = answer.status === null ? silences + 1 : 0;
        if (silences >= SILENCES_IN_A_ROW) return await endChecks(db, { id: importId });
      }
    } finally {
      await fetcher.close();
    }
    return (await db.linkCheck.findFirst({ where })) ? { delaySecs } : endChecks(db, { id: importId });
  },
  isWanted: checksLinks,
  fail: endChecks,
  // The job that finds the links queues this one again.
  unfinished: async () => [],
});

export function checkJobFor(id: string, origin: string): NewJob<Payload> {
  const { lane, marks } = bulkJobOf({ id, url: origin, source: null, importId: id }, settings().siteLanes);
  return { payload: { id, origin }, owner: id, key: `check-links:${id}`, lane, marks };
}
