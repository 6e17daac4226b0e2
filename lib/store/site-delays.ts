// When a site answers 429, all its listed pages wait, on every worker.
import { now, Prisma, storable, type Rows, type Tx } from '@/lib/db';
import type { SiteLedger, SitePause } from '@/lib/load/site-gate';

type Row = SitePause & { site: string };

const COLUMNS = Prisma.raw('site, extract(epoch FROM until - now())::float8 AS "secsLeft", refusals, message');

/** For one job, which asks for pages of these sites. Their pauses are read once, as the job begins. */
export async function ledgerInDatabase(tx: Tx, sites: string[]): Promise<SiteLedger> {
  const rows =
    sites.length > 0
      ? await tx.$queryRaw<Row[]>`SELECT ${COLUMNS} FROM "SiteDelay" WHERE site = ANY(${sites}::text[])`
      : [];
  const pauses = new Map(rows.map((row) => [row.site, row]));
  return {
    // The queue ran the job in one of the site's lanes, so it is its turn already.
    inTurn: (_site, request) => request(),
    pauseOf: (site) => pauses.get(site),
    async pause(site, secs, message) {
      const [row] = await tx.$queryRaw<Row[]>`
        INSERT INTO "SiteDelay" AS delay (site, until, refusals, message)
        VALUES (${site}, now() + make_interval(secs => ${secs}), 1, ${storable(message)})
        ON CONFLICT (site) DO UPDATE SET until = greatest(delay.until, excluded.until), message = excluded.message,
          refusals = delay.refusals + (delay.until <= now())::int
        RETURNING ${COLUMNS}`;
      pauses.set(site, row);
    },
    async forgive(site) {
      pauses.delete(site);
      await tx.$executeRaw`DELETE FROM "SiteDelay" WHERE site = ${site} AND until <= now()`;
    },
  };
}

export function delayedSites(tx: Tx): Promise<Rows.SiteDelay[]> {
  return tx.siteDelay.findMany({ where: { until: { gt: now() } }, orderBy: { site: 'asc' } });
}
