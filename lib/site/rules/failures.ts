// What the rules about failed resources share.
import type { FailedResource } from '@/lib/snapshot';
import type { Page } from '../check/site';
import { addressOn } from '../facts/reading';

export interface Failure extends Pick<FailedResource, 'kind'> {
  address: string;
  /** Completes "It …". Null where its host gave no answer, which may be the fault of Pagekin's own network. */
  fault: string | null;
}

export const UNREACHABLE = { notChecked: 'Some files on other hosts could not be reached from here.' };

export const UNKNOWN_PAST = {
  notChecked:
    'Something is broken, and the older capture cannot say whether it was before. The site’s report lists it.',
};

export function failuresOf({ exchange, finalUrl, url: own }: Page): Failure[] {
  const origin = URL.parse(finalUrl || own)?.origin ?? null;
  return (exchange?.failures ?? []).map(({ url, kind, fault }) => {
    const address = addressOn(origin, url);
    if (fault === 'unreachable') return { address, kind, fault: address.startsWith('/') ? 'gets no answer' : null };
    const reasons = { blocked: 'is blocked by the browser', 'wrong-type': `does not answer with a ${kind}` };
    return { address, kind, fault: typeof fault === 'number' ? `answers with HTTP status ${fault}` : reasons[fault] };
  });
}

/** A file that was broken before is known by its name, since a relaunch moves folders and renews hashes. */
export function fileName(address: string): string {
  const [path, query = ''] = address.split('?');
  const name = path.slice(path.lastIndexOf('/') + 1).replace(/[.-][\da-f]{8,}(?=\.)/, '');
  return /\.(?!php|aspx?|ashx|jsp)\w{2,5}$/.test(name) ? name : `${path}?${query.replace(/[\da-f]{8,}|0\.\d+/g, '')}`;
}
