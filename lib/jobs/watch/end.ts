import { z } from 'zod';
import { now, FARM, storable, type Db, type NewJob, type Rows } from '@/lib/db';
import { GuardedClient } from '@/lib/egress';
import { isUserError } from '@/lib/errors';
import { ById, Count, type Cause } from '@/lib/schemas';
import { findCrawl } from '@/lib/store/crawls';
import { CHECKS_LINKS } from '@/lib/store/runs';
import { unseal } from '@/lib/store/sealing';
import { siteComparison } from '../analyses/site-comparison';
import { defineJob, defineTask } from '../define';
import { egressSettings, type Network } from '../network';

const LOOK_EVERY_SECS = 3;
const RETRY_AFTER_SECS = [30, 300];
const SENT_CAUSES = 20;

interface News {
  verdict: string;
  errors: number;
  warnings: number;
  /** Those that have a problem which the last check had not. */
  causes: Cause[];
  keys: string[];
}

const comparing = defineTask({
  name: 'compare-watched',
  thread: 'background',
  async run(db, corpusId: string): Promise<News> {
    const { verdict, errors, warnings, causes, keys } = await siteComparison.compute(db, { corpusId });
    const reported = new Set((await db.watch.findUnique({ where: { corpusId } }))?.reported);
    const all = Object.values(keys).flatMap(Object.entries<string[]>);
    const fresh = new Set(all.flatMap(([cause, own]) => (own.some((key) => !reported.has(key)) ? cause : [])));
    return {
      verdict,
      errors,
      warnings,
      causes: causes.filter(({ cause }) => fresh.has(cause)),
      keys: all.flatMap(([, own]) => own),
    };
  },
});

const Ending = ById.extend({ tries: Count.optional() });

/** Waits for a check's run, compares, and tells the webhook what is new. Its id is the corpus's. */
export const endCheckJob = defineJob({
  name: 'end-check',
  payload: Ending,
  pool: 'slow',
  async run({ db, call, network }, { id: corpusId, tries = 0 }) {
    const watch = await db.watch.findFirst({
      where: { corpusId, corpus: { deletedAt: null } },
      include: { corpus: true },
    });
    if (!watch?.runId) return;
    if (await isUnderWay(db, watch.runId)) return { delaySecs: LOOK_EVERY_SECS };
    const { keys, causes, ...counts } = await call(comparing, corpusId);
    // A check that saw only part of the site must not pass for a good one.
    const stopped = (await findCrawl(db, watch.runId))?.message ?? null;
    const message = stopped ? `The crawl stopped. ${stopped} ${counts.verdict}` : counts.verdict;
    const isNews = causes.length > 0 || (stopped !== null && message !== watch.message);
    const { id, name } = watch.corpus;
    const sent = causes.slice(0, SENT_CAUSES);
    const text = [`${name}: ${message}`, ...sent.map(({ title }) => `• ${title}`)]
      .join('\n')
      .replace(/[<>&]/g, (sign) => ENTITIES[sign]);
    const body = {
      text,
      corpus: { id, name },
      ...counts,
      stopped,
      causes: sent,
      moreCauses: causes.length - sent.length,
    };
    const failure = isNews && watch.webhook ? await post(watch, body, network) : null;
    if (failure && tries < RETRY_AFTER_SECS.length)
      return { delaySecs: RETRY_AFTER_SECS[tries], payload: { id: corpusId, tries: tries + 1 } };
    // What could not be delivered is new to the next check too.
    const data = failure
      ? { message: storable(`${message} The webhook failed. ${failure}`) }
      : { message: storable(message), reported: keys };
    await db.watch.updateMany({
      where: { corpusId, runId: watch.runId },
      data: { ...data, runId: null, checkedAt: now() },
    });
  },
  async fail(db, { id: corpusId }, message) {
    await db.watch.updateMany({
      where: { corpusId },
      data: { runId: null, message: storable(`The check failed. ${message}`) },
    });
  },
  unfinished: async (tx) =>
    (await tx.watch.findMany({ where: { runId: { not: null } }, select: { corpusId: true } })).map(endJobFor),
});

/** Slack reads `text`, and takes these signs for its own markup. */
const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

export function endJobFor({ corpusId }: { corpusId: string }): NewJob<z.infer<typeof Ending>> {
  return { payload: { id: corpusId }, owner: FARM, key: `end-check:${corpusId}` };
}

async function isUnderWay(db: Db, id: string): Promise<boolean> {
  const busy = [
    { state: 'adding' as const },
    CHECKS_LINKS,
    { crawl: { state: { notIn: ['done' as const, 'stopped' as const] } } },
  ];
  const waiting = await db.capture.findFirst({ where: { importId: id, outcome: null }, select: { id: true } });
  return waiting !== null || (await db.import.count({ where: { id, OR: busy } })) > 0;
}

/** Returns why it failed, in words that hold nothing of the URL's path. */
async function post({ corpusId, webhook }: Rows.Watch, body: object, network: Network): Promise<string | null> {
  const url = unseal(webhook!, corpusId) as string | undefined;
  if (!url) return 'Its URL was encrypted with another key. Enter it again.';
  const { host, origin, pathname } = new URL(url);
  const client = await GuardedClient.open(egressSettings(network));
  try {
    const options = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' }, timeoutSecs: 20 };
    return await client.get(url, options, async ({ ok, status }) =>
      ok ? null : `${host} answered with HTTP status ${status}.`,
    );
  } catch (error) {
    if (!isUserError(error)) throw error;
    return error.message.replaceAll(origin + pathname, host);
  } finally {
    await client.close();
  }
}
