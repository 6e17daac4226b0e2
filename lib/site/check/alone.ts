// The findings that need no earlier state.
import type { PageFindings, Summary } from '@/lib/schemas';
import type { Located } from '../captures';
import { batchesOf, pagesOf, Selectors } from './batches';
import { explain } from './causes';
import { check, type Checked } from './problems';
import type { Site } from './site';

/** The rules about what a page shows are run only on the `distinct` ones, so that no fault counts twice. */
export async function checkSite(
  site: Site,
  captures: Located[],
  distinct: Set<string>,
  ignore: string[],
): Promise<Summary & { pages: PageFindings[] }> {
  const selectors = new Selectors(ignore);
  const checked: Checked[] = [];
  for (const batch of batchesOf(captures)) {
    const pages = await pagesOf(
      site,
      batch.filter(({ id }) => distinct.has(id)),
    );
    selectors.note(pages.values());
    for (const after of batch)
      checked.push(
        check(
          { path: after.address, after, site, gone: null, movedTo: null, follow: (address) => address },
          pages.get(after.id),
        ),
      );
  }
  const { pages, ...summary } = explain(checked, site.working);
  return {
    ...summary,
    idleSelectors: selectors.unmatched(),
    pages: pages.map(({ findings, notChecked }) => ({ findings, notChecked })),
  };
}
