import { groupBy, interleave, range } from '@/lib/learn';
import { startDistant } from '../testbed/distant';
import type { Run } from '../testbed/types';

const SOFTWARE = ['wordpress-twentytwentyone-en', 'mediawiki', 'docsify'];

/** As many pages of each site, taking turns. A query makes each a page of its own, where a site has too few. */
export async function testbedPages(run: Run, count: number): Promise<{ urls: string[]; hosts: string[] }> {
  const { pages, hosts } = await startDistant(run, SOFTWARE);
  const good = pages.filter(({ type, url }) => type !== 'error' && !url.includes('wp-admin'));
  const bySite = [...groupBy(good, ({ software }) => software).values()].map((own) =>
    range(count / SOFTWARE.length).map((n) => {
      const url = new URL(own[n % own.length].url);
      if (n >= own.length) url.searchParams.set('visit', String(n));
      return url.href;
    }),
  );
  return { urls: interleave(bySite), hosts };
}
