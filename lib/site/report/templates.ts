import { PAGE_TYPES, type TemplateGroup } from '@/lib/analyse';
import { groupBy } from '@/lib/learn';
import type { SiteFindings, Template } from '@/lib/schemas';
import { markTemplate, segment, type Block } from '@/lib/segment';
import type { Snapshot } from '@/lib/snapshot';
import type { SiteCapture } from '../captures';

const MAX_BLOCKS = 16;
const NAMED_TYPES = 3;

/** Commonest first. */
export function pageTypesOf(captures: SiteCapture[]): SiteFindings['pageTypes'] {
  return [...groupBy(captures, ({ pageType }) => pageType)]
    .flatMap(([name, own]) =>
      name ? { name, pages: own.length, unsure: own.filter(({ pageTypeUnsure }) => pageTypeUnsure).length } : [],
    )
    .sort((a, b) => b.pages - a.pages || a.name.localeCompare(b.name));
}

/** `groups` name their pages by the ids of `captures`. Blocks are left empty. */
export function templatesOf(groups: TemplateGroup[], captures: Map<string, SiteCapture>): Template[] {
  const templates = groups.map(({ ids, urlPatterns, pinned }, index) => {
    // One that was rendered stands for it, since that has a picture.
    const members = ids.map((id) => captures.get(id)!).sort((a, b) => Number(b.rendered) - Number(a.rendered));
    const types = pageTypesOf(members);
    return {
      id: index + 1,
      name: nameOf(members),
      pageType: types[0]?.name ?? null,
      size: members.length,
      urlPatterns,
      representative: members[0].url,
      pages: members.map(({ pageId }) => pageId),
      blocks: [],
      adjusted: pinned,
    };
  });
  const namesakes = groupBy(templates, ({ name }) => name);
  return templates.map((template) => {
    const [pattern] = template.urlPatterns;
    return namesakes.get(template.name)!.length > 1 && pattern
      ? { ...template, name: `${template.name} (${pattern})` }
      : template;
  });
}

/** One page type names it if most of its pages have that. Otherwise the commonest few do. Guesses are marked. */
function nameOf(members: SiteCapture[]): string {
  const sure = members.filter(({ pageTypeUnsure }) => !pageTypeUnsure);
  const voters = sure.length > 0 ? sure : members;
  const types = pageTypesOf(voters);
  if (types.length === 0) return 'Page';
  const named = types.slice(0, 2 * types[0].pages > voters.length ? 1 : NAMED_TYPES);
  const titles = named.map(({ name }) => PAGE_TYPES[name].title.toLowerCase()).join(', ');
  return sure.length > 0 ? titles[0].toUpperCase() + titles.slice(1) : `Not sure: ${titles}`;
}

/** The outermost blocks and their parts that have a role of their own. Each is marked if the site's `others` share it. */
export function outlineOf(snapshot: Snapshot, others: Snapshot[]): Template['blocks'] {
  const all = segment(snapshot);
  const isNotable = ({ parent, role, record }: Block): boolean =>
    parent === null || (all[parent].parent === null && !record && role !== 'other' && role !== all[parent].role);
  const blocks = all.filter(isNotable).slice(0, MAX_BLOCKS);
  const shared = markTemplate(snapshot, blocks, others);
  return blocks.map(({ x, y, width, height, role }, at) => ({ x, y, width, height, role, template: shared[at] }));
}
