// The embedded database serves one transaction at a time, so work on many rows goes in short ones.
import type { Db, NewJob, Tx } from '@/lib/db';
import type { ById } from '@/lib/schemas';
import { jobFor, type Postponement } from './define';

export const ROWS_PER_CHUNK = 500;
/** A job gives up its slot after this long, so that a shutdown or another deletion need not wait for its end. */
const TURN_MS = 2000;

/** `doChunk` returns whether the work is done. */
export async function inChunks(db: Db, doChunk: (tx: Tx) => Promise<boolean>): Promise<Postponement | void> {
  for (const start = Date.now(); Date.now() - start < TURN_MS;) if (await db.$transaction(doChunk)) return;
  return { delaySecs: 0 };
}

/** All work in chunks shares one lane, and so one of the quick pool's slots. */
export function chunkedJobFor(row: ById): NewJob<ById> {
  return { ...jobFor(row), lane: 'chunks' };
}

/** Returns how many rows it deleted, which is 0 only when the imports have none left. */
export function deleteSomeRows(tx: Tx, importIds: string[]): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "ImportRow" WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "ImportRow" WHERE "importId" = ANY(${importIds}::text[]) LIMIT ${4 * ROWS_PER_CHUNK}))`;
}

/** Returns how many URLs it deleted from the crawls' frontiers, which is 0 only when none is left. */
export function deleteSomeUrls(tx: Tx, crawlIds: string[]): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "CrawlUrl" WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "CrawlUrl" WHERE "crawlId" = ANY(${crawlIds}::text[]) LIMIT ${4 * ROWS_PER_CHUNK}))`;
}

export function deleteSomeLinkChecks(tx: Tx, importIds: string[]): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "LinkCheck" WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "LinkCheck" WHERE "importId" = ANY(${importIds}::text[]) LIMIT ${4 * ROWS_PER_CHUNK}))`;
}
