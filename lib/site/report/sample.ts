// The sample for an accessibility audit, after step 3 of WCAG-EM: the common pages, one page of each template, and a
// tenth more at random.
import { seededRandom, shuffled } from '@/lib/learn';
import { SAMPLE_KINDS, type SiteFindings, type Template } from '@/lib/schemas';
import { finalAddressIn, type SiteCapture } from '../captures';

type Kind = (typeof SAMPLE_KINDS)[number];

const RANDOM_SHARE = 0.1;
/** A short page gives the page-type model little to go on, so its address counts too. */
const ADDRESSES: Record<Kind, RegExp> = {
  home: /^\/(index\.\w+)?$/,
  login: /\/(wp-)?(log|sign)[-_]?in(\.\w+)?\/?$/i,
  contact: /\/(contact(-us|o)?|kontakt)(\.\w+)?\/?$/i,
  search_results: /\/search(\.\w+)?\/?(\?|$)/i,
  legal: /\/(privacy(-policy)?|terms|legal|imprint|impressum)(\.\w+)?\/?$/i,
};

export function sampleOf(pages: SiteCapture[], templates: Template[], origin: string | null): SiteFindings['sample'] {
  const chosen = new Map<string, SiteFindings['sample'][number]>();
  const choose = (page: string): SiteFindings['sample'][number] =>
    chosen.get(page) ?? chosen.set(page, { page, kinds: [], template: false, random: false }).get(page)!;
  const byAddress = pages
    .map((page) => ({ ...page, address: finalAddressIn(origin, page) }))
    .sort((a, b) => a.address.length - b.address.length || a.address.localeCompare(b.address));

  for (const kind of SAMPLE_KINDS) {
    const fitOf = ({ address, pageType, pageTypeUnsure }: (typeof byAddress)[number]): number =>
      (ADDRESSES[kind].test(address) ? 3 : 0) + (pageType !== kind ? 0 : pageTypeUnsure ? 1 : 2);
    const [best] = byAddress.filter((page) => fitOf(page) > 0).sort((a, b) => fitOf(b) - fitOf(a));
    if (best) choose(best.pageId).kinds.push(kind);
  }
  for (const { pages: members } of templates)
    choose(members.find((id) => chosen.has(id)) ?? members[0]).template = true;

  // The seed is fixed, so that a report shows the same sample each time that it is opened.
  const others = shuffled(byAddress, seededRandom(1)).filter(({ pageId }) => !chosen.has(pageId));
  for (const { pageId } of others.slice(0, Math.ceil(RANDOM_SHARE * chosen.size))) choose(pageId).random = true;
  return [...chosen.values()];
}
