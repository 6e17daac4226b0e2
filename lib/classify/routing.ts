// What `auto` does: it tries the markup, and sends on to the browser only the pages that may gain by it.
import type { PageBytes } from '@/lib/formats/saved/types';
import type { Fetched, RenderFailed } from '@/lib/render/types';
import type { MarkupResult } from './markup';

/** Bound to one model and map. */
export type MarkupClassifier = (page: PageBytes, url: string) => Promise<MarkupResult>;

/** Sites turn away other clients with these, and let browsers in. */
const REFUSALS = [400, 403, 405, 406, 412, 426];
/** A browser runs a site's checks, finds missing certificates, and keeps cookies across hosts. */
const BROWSER_MAY_PASS = ['blocked', 'blank', 'certificate', 'redirect-loop'];

export async function classifyFetched(
  fetched: Fetched | RenderFailed,
  classify: MarkupClassifier,
): Promise<MarkupResult> {
  if (fetched.outcome !== 'ok') return fetched;
  const { page, finalUrl, httpStatus, failure } = fetched;
  const result = await classify(page, finalUrl);
  return failure && result.outcome !== 'blocked' ? failure : { ...result, httpStatus };
}

/** A saved page is shown with its scripts off, so a browser could not build it either. */
export function wantsRender(result: MarkupResult, isLive: boolean): boolean {
  if (result.outcome === 'ok') return result.weak || (isLive && result.answer.notes.includes('built-by-script'));
  const isRefusal = result.outcome === 'http-error' && REFUSALS.includes(result.httpStatus!);
  return isRefusal || BROWSER_MAY_PASS.includes(result.outcome);
}
