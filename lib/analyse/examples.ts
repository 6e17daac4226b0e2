// Counts and groups examples, without reading their descriptors.
import { groupBy } from '@/lib/learn';
import { NONE, type ExampleInfo, type HeldOut, type Verdict } from './types';

/** With fewer sites than this, a label cannot be tested on sites that training has not seen. */
export const FEW_SITES = 3;

/** One example for each page, so that capturing a page again gives it no more weight. Its last capture is its newest. */
export function newestCaptures<Info extends ExampleInfo>(infos: Info[]): Info[] {
  return [...new Map(infos.map((info) => [info.page, info])).values()];
}

export function labelsOf(infos: ExampleInfo[]): string[] {
  return [...new Set(infos.map(({ label }) => label))].sort();
}

export function categoriesAmong(infos: ExampleInfo[]): string[] {
  return labelsOf(infos).filter((label) => label !== NONE);
}

export function countOf(infos: ExampleInfo[], field: 'page' | 'site'): number {
  return new Set(infos.map((info) => info[field])).size;
}

/** For each example, what is held out together with it: its site, or only its page where its label has few sites. */
export function groupsOf(infos: ExampleInfo[]): string[] {
  const sites = new Map([...groupBy(infos, ({ label }) => label)].map(([label, own]) => [label, countOf(own, 'site')]));
  return infos.map(({ label, site, page }) => (sites.get(label)! >= FEW_SITES ? site : page));
}

export function heldOutOf(
  { id, label: truth }: ExampleInfo,
  { label, confidence, probabilities, unsure }: Verdict,
): HeldOut {
  const truthProbability = probabilities.find((entry) => entry.label === truth)?.probability ?? 0;
  return { id, truth, predicted: label, unsure: unsure !== null, confidence, truthProbability };
}
