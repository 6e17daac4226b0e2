import { isUserError } from '@/lib/errors';
import type { ArchivePages, Payload, Response } from './archive-pages';
import { admit, HTML_TYPE, leadsToItself, locationOf, storePayload, UNUSED_TYPE } from './archived';
import { parseHeaders, splitMessage, type Headers } from './headers';
import { validDate, webUrl } from './html';
import { decodeBody, type Body } from './http-body';
import { OverLimit, fileTooLarge } from './limits';
import type { Meter } from './limits';
import { resourceKey } from './resource-key';
import type { Peeked } from './streams';
import type { SavedEntry, SavedProblem, SourceStore } from './types';
import { warcRecords } from './warc-records';
import type { WarcRecord } from './warc-records';

/** Archivers that rewrite a body leave its old length, so only one that is far too short counts as cut. */
const LEAST_SHARE = 0.8;

/** A payload has `names`: its digest, its URL and date, and its URL. A revisit has no payload, but those of an earlier one. */
export type Revisit = { kind: 'revisit'; response: Response; names: string[] };
type WarcItem =
  | { kind: 'response'; response: Response; names: string[]; body: Body }
  | Revisit
  | { kind: 'metadata' | 'redirect' | 'file' }
  | SavedProblem;

/** One item for each record. `pages` hears of the requests. */
export async function* warcItems(parts: Peeked['parts'], pages: ArchivePages, meter: Meter): AsyncGenerator<WarcItem> {
  for await (const record of warcRecords(meter.count(parts))) {
    const target = record.headers.get('warc-target-uri')?.replace(/^<|>$/g, '') ?? '';
    // warcit leaves the scheme out unless it is given one.
    const url = webUrl(/^[\w.-]+\.\w+(:\d+)?(\/|$)/.test(target) ? `http://${target}` : target);
    try {
      if ('reason' in record) yield pages.problem(url, record.reason);
      else if (url) yield itemOf(record, url, pages, meter);
      else if (target && HTML_TYPE.test(record.headers.get('content-type') ?? ''))
        yield pages.problem(target, 'The archive files this page under a name that is not a web address.');
      else yield { kind: 'metadata' };
    } catch (error) {
      if (!isUserError(error) || error instanceof OverLimit) throw error;
      yield pages.problem(url, error.message);
    }
  }
}

/** Null for the revisit of anything but a page, which is not missed. */
export function unresolved({ response }: Revisit, pages: ArchivePages): SavedProblem | null {
  const reason =
    'The archive only refers to an earlier copy of this page. Import it together with the archive that holds that copy.';
  return response.status === 200 && HTML_TYPE.test(response.contentType) ? pages.problem(response.url, reason) : null;
}

/** Reads the WARC files of one import, so that a revisit record finds its payload in any of them. */
export class WarcReader {
  private readonly payloads = new Map<string, Payload>();
  private readonly revisits: [Revisit, ArchivePages][] = [];

  constructor(private readonly store: SourceStore) {}

  async *read(parts: Peeked['parts'], pages: ArchivePages, meter: Meter): AsyncGenerator<SavedEntry> {
    for await (const item of warcItems(parts, pages, meter)) {
      if (item.kind === 'problem') yield item;
      if (item.kind === 'revisit') this.revisits.push([item, pages]);
      if (item.kind !== 'response') continue;
      try {
        const payload = await storePayload(this.store, item.response, item.body);
        for (const name of item.names) this.payloads.set(name, payload);
        yield admit(item.response, payload, pages);
      } catch (error) {
        if (!isUserError(error) || error instanceof OverLimit) throw error;
        yield pages.problem(item.response.url, error.message);
      }
    }
  }

  /** Call this once every file has been read. */
  *resolveRevisits(): Generator<SavedEntry> {
    for (const [revisit, pages] of this.revisits) {
      const payload = revisit.names.map((name) => this.payloads.get(name)).find(Boolean);
      const entry = payload ? admit(revisit.response, payload, pages) : unresolved(revisit, pages);
      if (entry) yield entry;
    }
  }
}

function itemOf({ headers, block, whole }: WarcRecord, url: string, pages: ArchivePages, meter: Meter): WarcItem {
  const type = headers.get('warc-type') ?? '';
  if (!['request', 'response', 'revisit', 'resource'].includes(type)) return { kind: 'metadata' };
  const { head, body } = type === 'resource' ? { head: '', body: block } : finalMessage(block);
  const http = type === 'resource' ? headers : parseHeaders(head);
  if (type === 'request') {
    pages.noteRequest(url, head.split(' ', 1)[0], http);
    return { kind: 'metadata' };
  }

  const status = Number(/^HTTP\/\S+ ([2-5]\d\d)/.exec(head)?.[1] ?? 200);
  const date = validDate(headers.get('warc-date'));
  const response = {
    url,
    date,
    status,
    contentType: http.get('content-type') || (headers.get('warc-identified-payload-type') ?? ''),
    location: locationOf(http.get('location'), url),
  };
  if (UNUSED_TYPE.test(response.contentType)) return { kind: 'file' };
  const digest = headers.get('warc-payload-digest');
  if ((type === 'revisit' && !response.location) || status === 304) {
    const names = status === 304 || !digest ? earlierNames(headers, url) : [digest, earlierNames(headers, url)[0]];
    return { kind: 'revisit', response: { ...response, status: status === 304 ? 200 : status }, names };
  }

  if (leadsToItself(response)) return { kind: 'redirect' };
  if (!whole) throw fileTooLarge();
  const decoded = decodeBody(body, http);
  meter.add(decoded.bytes.length - body.length);
  const isShort = !http.has('content-encoding') && body.length < Number(http.get('content-length')) * LEAST_SHARE;
  const isCut = decoded.isCut || isShort || headers.has('warc-truncated');
  const key = resourceKey(url);
  const names = [...(digest ? [digest] : []), ...(status === 200 ? [key, `${key} ${date?.getTime()}`] : [])];
  return { kind: 'response', response, names, body: { bytes: decoded.bytes, isCut } };
}

function earlierNames(headers: Headers, url: string): string[] {
  const key = resourceKey(headers.get('warc-refers-to-target-uri')?.replace(/^<|>$/g, '') ?? url);
  return [`${key} ${validDate(headers.get('warc-refers-to-date'))?.getTime()}`, key];
}

/** Passes over heads such as "103 Early Hints". */
function finalMessage(block: Buffer): ReturnType<typeof splitMessage> {
  let message = splitMessage(block);
  while (/^HTTP\/\S+ 10[023]/.test(message.head)) message = splitMessage(message.body);
  return message;
}
