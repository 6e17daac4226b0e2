// When a site answers 429, all its listed pages wait, on every worker.
import { Prisma, storable, type Rows, type Tx } from '@/lib/db';

export interface SiteDelay {
  site: string;
  secsLeft: number;
  refusals: number;
  message: string;
}

const COLUMNS = Prisma.raw('site, extract(epoch FROM until - now())::float8 AS "secsLeft", refusals, message');

/** Refusals of pages that were loading together count as one. */
export async function delaySite(tx: Tx, site: string, secs: number, message: string): Promise<SiteDelay> {
  const [delay] = await tx.$queryRaw<SiteDelay[]>`
    INSERT INTO "SiteDelay" AS delay (site, until, refusals, message)
    VALUES (${site}, now() + make_interval(secs => ${secs}), 1, ${storable(message)})
    ON CONFLICT (site) DO UPDATE SET until = greatest(delay.until, excluded.until), message = excluded.message,
      refusals = delay.refusals + (delay.until <= now())::int
    RETURNING ${COLUMNS}`;
  return delay;
}

/** By site, its last delay, which may be over. */
export async function siteDelays(tx: Tx, sites: string[]): Promise<Map<string, SiteDelay>> {
  const delays = await tx.$queryRaw<SiteDelay[]>`SELECT ${COLUMNS} FROM "SiteDelay" WHERE site = ANY(${sites}::text[])`;
  return new Map(delays.map((delay) => [delay.site, delay]));
}

/** A site that only ever refuses would otherwise keep a long list waiting for days. */
export function gaveUpOn({ site, refusals, message }: SiteDelay): { outcome: 'rate-limited'; message: string } {
  const reason = `${site} turned down ${refusals} requests in a row, so this page was not requested.`;
  return { outcome: 'rate-limited', message: `${reason} ${message}` };
}

/** The site has served a page since its delay, so its refusals are no longer in a row. */
export async function forgetDelay(tx: Tx, site: string): Promise<void> {
  await tx.$executeRaw`DELETE FROM "SiteDelay" WHERE site = ${site} AND until <= now()`;
}

export function delayedSites(tx: Tx): Promise<Rows.SiteDelay[]> {
  return tx.siteDelay.findMany({ where: { until: { gt: new Date() } }, orderBy: { site: 'asc' } });
}
