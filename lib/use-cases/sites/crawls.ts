import { isDeepStrictEqual } from 'node:util';
import type { Access } from '@/lib/access';
import { need, type Actor } from '@/lib/auth/actor';
import { needRoom, newId, toJson, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { MAX_NAME_LENGTH } from '@/lib/formats/names';
import { signsOut } from '@/lib/formats/unsafe-links';
import { parsePageUrl, urlKey } from '@/lib/formats/urls';
import {
  isUnfinished,
  type Crawl,
  type CrawlOptions,
  type CrawlResume,
  type ImportChange,
  type NewCrawl,
} from '@/lib/schemas';
import { renewAccess, storeAccess } from '@/lib/store/access';
import { ensureCorpus } from '@/lib/store/corpora';
import { findCrawl, latestCrawl, stopCrawl, wakeCrawl, type CrawlRecord } from '@/lib/store/crawls';
import { putBackUrls } from '@/lib/store/frontier';
import { changeImport, refuseWhileCancelling } from '@/lib/store/imports';
import { found } from '@/lib/store/lookup';
import { beginRevision } from '@/lib/store/revision';
import { insertCrawl } from '@/lib/store/runs';
import { basicAuthIn } from '@/lib/store/url-passwords';
import { cancelImport } from '../imports/control';
import { getCrawl } from './crawl-view';
import { writeSavedAccess } from './saved-access';

export async function startCrawl(db: Db, actor: Actor, input: NewCrawl): Promise<Crawl> {
  need(actor, 'curator');
  needRoom();
  const {
    url: typed,
    corpus,
    maxPages,
    include,
    exclude,
    render,
    access: _,
    saveAccess: saves,
    replace,
    ...rest
  } = input;
  const given = new URL(parsePageUrl(typed));
  const url = urlKey(given.href);
  if (signsOut(url)) throw new UserError('invalid', 'This address signs out, so a crawl cannot start there.');
  const entered = accessFor(given, input.access);
  const access = saves ? undefined : entered;
  const name = corpus ?? `${given.host}${rest.device === 'mobile' ? ' (mobile)' : ''}`.slice(-MAX_NAME_LENGTH);
  const options = {
    ...rest,
    device: rest.device ?? 'desktop',
    crawl: { maxPages, include, exclude, render },
  };

  const id = await db.$transaction(async (tx) => {
    const { id: corpusId } = await ensureCorpus(tx, name);
    await beginRevision(tx, corpusId);
    const last = await latestCrawl(tx, corpusId);
    if (last && isUnfinished(last) && !replace)
      throw new UserError('conflict', `“${name}” has a crawl that has not ended. Resume or stop that one first.`);
    if (entered && saves) await writeSavedAccess(tx, actor, { url, access: entered, version: null });
    if (last && isUnfinished(last) && isSame(last, url, options)) {
      await resume(tx, actor, last.id, { access: entered });
      return last.id;
    }
    if (last && isUnfinished(last) && last.actor !== actor.name)
      throw new UserError(
        'conflict',
        `${last.actor} has a crawl of “${name}” that has not ended. Stop it under Sites first, or choose another corpus.`,
      );
    if (last) await stopCrawl(tx, last.id, `${actor.name} started another crawl in its place.`);
    return insertCrawl(tx, actor.name, corpusId, url, {
      ...options,
      accessId: access && (await storeAccess(tx, access)),
    });
  });
  return getCrawl(db, actor, id);
}

/** The pages that are already queued are still captured. */
export async function pauseCrawl(db: Db, actor: Actor, id: string, { version }: ImportChange): Promise<Crawl> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    await changeImport(tx, actor.name, id, version);
    const { count } = await tx.crawl.updateMany({
      where: { id, state: { in: ['opening', 'crawling'] } },
      data: { state: 'paused' },
    });
    if (count === 0) throw new UserError('conflict', 'Only a crawl that is under way can be paused.');
  });
  return getCrawl(db, actor, id);
}

/** Goes on from a preview, a pause or a stop, or with a larger budget. */
export async function resumeCrawl(db: Db, actor: Actor, id: string, input: CrawlResume): Promise<Crawl> {
  need(actor, 'curator');
  await db.$transaction((tx) => resume(tx, actor, id, input));
  return getCrawl(db, actor, id);
}

/** What has rendered stays. */
export async function cancelCrawl(db: Db, actor: Actor, id: string, change: ImportChange): Promise<Crawl> {
  need(actor, 'curator');
  found(await findCrawl(db, id), 'crawl');
  await cancelImport(db, actor, id, change);
  return getCrawl(db, actor, id);
}

async function resume(
  tx: Tx,
  actor: Actor,
  id: string,
  { version, maxPages, render, access }: CrawlResume,
): Promise<void> {
  refuseWhileCancelling((await changeImport(tx, actor.name, id, version)).record);
  const crawl = found(await findCrawl(tx, id), 'crawl');
  if ((await latestCrawl(tx, crawl.corpusId))!.id !== id)
    throw new UserError('conflict', 'The corpus has been crawled again since, so this crawl cannot go on.');
  const options = {
    ...crawl.options,
    crawl: { ...crawl.limits, maxPages: maxPages ?? crawl.limits.maxPages, render: render ?? crawl.limits.render },
  };
  if (access) await renewAccess(tx, (options.accessId ??= newId()), access, crawl.origin);
  await tx.import.updateMany({ where: { id }, data: { state: 'added', options: toJson(options) } });
  if (crawl.state === 'stopped' || (access && crawl.opened)) await putBackUrls(tx, crawl);
  const state = crawl.opened ? 'crawling' : 'opening';
  await tx.crawl.updateMany({ where: { id }, data: { state, message: null, signIns: 0, signInRun: 0 } });
  await wakeCrawl(tx, id);
}

/** A password in the address is access like any other, so that it is encrypted too. */
function accessFor({ origin, href }: URL, given: Access | undefined): Access | undefined {
  const basicAuth = given?.basicAuth ?? basicAuthIn(href);
  if (!given && !basicAuth) return undefined;
  return { ...given, basicAuth, origin: given?.origin ?? origin };
}

function isSame({ url, options: { accessId, ...old } }: CrawlRecord, newUrl: string, options: CrawlOptions): boolean {
  return url === newUrl && isDeepStrictEqual(toJson(old), toJson(options));
}
