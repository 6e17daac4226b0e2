import { need, type Actor } from '@/lib/auth/actor';
import { now, refuseIfStale, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { parsePageUrl } from '@/lib/formats/urls';
import { NAMED_SCHEDULES, type Watch, type WatchChange } from '@/lib/schemas';
import { findCorpus } from '@/lib/store/lookup';
import { beginRevision } from '@/lib/store/revision';
import { seal, unseal } from '@/lib/store/sealing';
import { corpusSeenBy } from '../visibility';

export async function getWatch(db: Db, actor: Actor, corpus: string): Promise<Watch | null> {
  const { id: corpusId } = await corpusSeenBy(db, actor, corpus);
  const row = await db.watch.findUnique({ where: { corpusId }, omit: { reported: true } });
  if (!row) return null;
  const { schedule, webhook, runId, checkedAt, message, version } = row;
  const webhookHost =
    webhook && (URL.parse(String(unseal(webhook, corpusId)))?.host ?? 'a host that cannot be decrypted');
  return {
    schedule,
    webhookHost,
    running: runId !== null,
    checkedAt: checkedAt?.toISOString() ?? null,
    message,
    version,
  };
}

export async function setWatch(db: Db, actor: Actor, corpus: string, input: WatchChange): Promise<Watch> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  const schedule = new Map(Object.entries(NAMED_SCHEDULES)).get(input.schedule.toLowerCase()) ?? input.schedule;
  // It loads the queue's package, which is slow, and which most commands never need.
  (await import('@/lib/jobs/watch/schedule')).matcherOf(schedule);
  if ((await db.page.count({ where: { corpusId, deletedAt: null, url: { not: null } } })) === 0)
    throw new UserError(
      'invalid',
      'This corpus has no page with a URL, so there is nothing to check. Crawl the site first.',
    );
  const webhook = typeof input.webhook === 'string' ? seal(parsePageUrl(input.webhook), corpusId) : input.webhook;
  const data = { schedule, webhook, changedBy: actor.name, dueAfter: now() };
  await db.$transaction(async (tx) => {
    await lockWatch(tx, corpusId, input.version);
    // A new webhook has been told nothing yet.
    const update = { ...data, version: { increment: 1 }, ...(webhook && { reported: [] }) };
    await tx.watch.upsert({ where: { corpusId }, create: { corpusId, ...data }, update });
  });
  return (await getWatch(db, actor, corpusId))!;
}

/** A check that is under way still captures its pages, and tells nobody. */
export async function deleteWatch(db: Db, actor: Actor, corpus: string, version?: number): Promise<void> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  await db.$transaction(async (tx) => {
    await lockWatch(tx, corpusId, version);
    await tx.watch.deleteMany({ where: { corpusId } });
  });
}

async function lockWatch(tx: Tx, corpusId: string, seen: number | null | undefined): Promise<void> {
  await beginRevision(tx, corpusId);
  const row = await tx.watch.findUnique({ where: { corpusId }, omit: { reported: true } });
  if (row) refuseIfStale(row, seen === null ? -1 : seen, 'the schedule');
}
