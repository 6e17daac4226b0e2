import { readablePath } from '@/lib/formats/urls';
import { evidence, NO_EXCHANGE, type NotChecked, type Problem, type Rule } from '../check/rule';
import type { Page } from '../check/site';
import type { Picture } from '../facts';
import { addressOn } from '../facts/reading';
import { failuresOf, fileName, UNKNOWN_PAST, UNREACHABLE } from './failures';

/** A picture is missing here if it loaded. `fault` is null where its host could not be reached. */
function brokenPictures(page: Page): { picture: Picture; fault: string | null }[] {
  const { facts, exchange, site } = page;
  const faults = new Map(
    failuresOf(page).flatMap(({ address, kind, fault }) => (kind === 'picture' ? [[address, fault]] : [])),
  );
  for (const address of exchange?.unloaded.map((url) => addressOn(site.origin, url)) ?? []) {
    const fault = site.targetOf(address)?.fault;
    if (fault) faults.set(address, fault);
  }
  faults.set('', 'names no file');
  const shown = new Map(facts.pictures.toReversed().map((picture) => [picture.address, picture]));
  return [...shown.values()]
    .reverse()
    .flatMap((picture) => (faults.has(picture.address) ? { picture, fault: faults.get(picture.address)! } : []));
}

export const imageBroken: Rule = {
  severity: 'error',
  reads: 'browser',
  says: ['has a broken picture', 'have broken pictures'],
  advice: 'Visitors see a gap or a broken icon. Restore the file, or correct its address.',
  ofPage(now, old) {
    if (!now.exchange) return NO_EXCHANGE;
    const known = new Set(old ? brokenPictures(old).map(({ picture }) => fileName(picture.address)) : []);
    return brokenPictures(now).flatMap(({ picture, fault }): Problem | NotChecked | [] => {
      const { address, box, kind, text } = picture;
      const name = fileName(address);
      const olds = old?.facts.pictures ?? [];
      const was =
        olds.find((other) => fileName(other.address) === name) ?? olds.find((other) => text && other.text === text);
      // A picture that loaded before has not been put out of reach by Pagekin's network.
      const hasMoved = was && old!.exchange && was.address !== address && !known.has(fileName(was.address));
      if (!fault && !hasMoved) return UNREACHABLE;
      if (known.has(name)) return [];
      if (was?.address === address && !old!.exchange) return UNKNOWN_PAST;
      return {
        message: `${address ? `The picture ${readablePath(address)}` : 'A picture'} ${fault ?? 'cannot be reached'}.`,
        subject: name,
        severity: kind === 'picture' ? 'error' : 'warning',
        before: evidence(was?.address, was?.box),
        after: evidence(address, box),
        broken: address || undefined,
      };
    });
  },
};
