import { enqueue, storable, type JobKind, type NewJob, type Prisma, type Tx } from '@/lib/db';
import type { Device } from '@/lib/render-request';
import { ById, CrawlOptions, type CrawlLimits } from '@/lib/schemas';
import { OF_LIVE_CORPUS } from './lookup';

export const ADVANCE_CRAWL: JobKind<ById> = { name: 'advance-crawl', payload: ById, pool: 'quick' };
export const UNFINISHED = { state: { notIn: ['done', 'stopped'] } } satisfies Prisma.CrawlWhereInput;

const WITH_IMPORT = { import: { select: { corpusId: true, actor: true, options: true, robotsTxt: true } } } as const;
type WithImport = Prisma.CrawlGetPayload<{ include: typeof WITH_IMPORT }>;

export interface CrawlRecord extends Omit<WithImport, 'import'> {
  corpusId: string;
  actor: string;
  robotsTxt: string | null;
  options: CrawlOptions;
  limits: CrawlLimits;
}

export function findCrawl(tx: Tx, id: string): Promise<CrawlRecord | null> {
  return latestCrawlWhere(tx, { id, import: OF_LIVE_CORPUS });
}

export function latestCrawl(tx: Tx, corpusId: string, device?: Device): Promise<CrawlRecord | null> {
  return latestCrawlWhere(tx, { import: importsOf(corpusId, device) });
}

/** The id of the last crawl that has a frontier for this device, before the id `until`. Empty where there is none. */
export async function latestFrontier(tx: Tx, corpusId: string, device: Device, until?: string): Promise<string> {
  return (
    (await latestCrawlWhere(tx, { id: { lt: until }, opened: true, import: importsOf(corpusId, device) }))?.id ?? ''
  );
}

function importsOf(corpusId: string, device: Device | undefined): Prisma.ImportWhereInput {
  return { corpusId, options: device && { path: ['device'], equals: device } };
}

async function latestCrawlWhere(tx: Tx, where: Prisma.CrawlWhereInput): Promise<CrawlRecord | null> {
  const row = await tx.crawl.findFirst({ where, include: WITH_IMPORT, orderBy: { id: 'desc' } });
  if (!row) return null;
  const { import: own, ...crawl } = row;
  const options = CrawlOptions.parse(own.options);
  return {
    ...crawl,
    corpusId: own.corpusId!,
    actor: own.actor,
    robotsTxt: own.robotsTxt,
    options,
    limits: options.crawl,
  };
}

/** One crawl's jobs run one at a time, and a job that waits takes the place of the one before it. */
export function advanceJobFor({ id }: ById): NewJob<ById> {
  return { payload: { id }, owner: id, key: `crawl:${id}`, lane: `crawl:${id.slice(-1)}` };
}

export function wakeCrawl(tx: Tx, id: string): Promise<void> {
  return enqueue(tx, ADVANCE_CRAWL, [advanceJobFor({ id })]);
}

/** Call it as captures of an import end. If the import is a crawl, that will read their links and go on. */
export async function noteVisits(tx: Tx, importId: string, captureIds: string[]): Promise<void> {
  const noted =
    await tx.$executeRaw`UPDATE "CrawlUrl" SET state = 'ended' WHERE "captureId" = ANY(${captureIds}::text[])`;
  if (noted > 0) await wakeCrawl(tx, importId);
}

/** Returns whether it was unfinished. */
export async function stopCrawl(tx: Tx, id: string, message: string): Promise<boolean> {
  const data = { state: 'stopped', message: storable(message) } as const;
  return (await tx.crawl.updateMany({ where: { id, ...UNFINISHED }, data })).count > 0;
}
