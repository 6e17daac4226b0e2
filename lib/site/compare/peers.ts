import type { TemplateGroup } from '@/lib/analyse';
import { evenSample } from '@/lib/learn';

const SITE_PEERS = 12;
const TEMPLATE_PEERS = 6;

/** For each page, a few other pages of its site and of its template. What those share is not the page's own content. */
export function peersOf(groups: TemplateGroup[]): (id: string) => { site: string[]; template: string[] } {
  const site = evenSample(
    groups.flatMap(({ ids }) => ids),
    SITE_PEERS,
  );
  const templates = new Map(
    groups.flatMap(({ ids }) => {
      const sample = evenSample(ids, TEMPLATE_PEERS);
      return ids.map((id) => [id, sample]);
    }),
  );
  return (id) => ({
    site: site.filter((other) => other !== id),
    template: (templates.get(id) ?? []).filter((other) => other !== id),
  });
}
