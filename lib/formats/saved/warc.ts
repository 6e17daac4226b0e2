import { isUserError } from '@/lib/errors';
import type { ArchivePages, Payload, Response } from './archive-pages';
import { describeMarkup } from './archive-pages';
import { parseHeaders, splitMessage } from './headers';
import type { Headers } from './headers';
import { htmlContentType, validDate, webUrl } from './html';
import { OverLimit, tooLarge } from './limits';
import type { Meter } from './limits';
import { resourceKey } from './resource-key';
import type { SavedEntry, SavedResource, SourceStore } from './types';
import { decodeBody, warcRecords } from './warc-records';
import type { WarcRecord } from './warc-records';

const HTML_TYPE = /^(text\/html|application\/xhtml)/i;
/** Not stored, because a replay runs no scripts and plays no media. */
const UNUSED_TYPE = /^(video|audio)\/|script|json|pdf|zip/i;

/** Reads the WARC files of one import, so that a revisit record finds its payload in any of them. */
export class WarcReader {
  /** Each payload is filed three times: by its digest, by its URL and date, and by its URL. */
  private readonly payloads = new Map<string, Payload>();
  private readonly revisits: { response: Response; names: string[]; pages: ArchivePages }[] = [];

  constructor(private readonly store: SourceStore) {}

  async *read(chunks: AsyncIterable<Buffer>, pages: ArchivePages, meter: Meter): AsyncGenerator<SavedEntry> {
    for await (const record of warcRecords(chunks)) {
      const url = webUrl(record.headers.get('warc-target-uri')?.replace(/^<|>$/g, ''));
      if (!url) continue;
      try {
        const resource = await this.readRecord(record, url, pages, meter);
        if (resource) yield resource;
      } catch (error) {
        if (!isUserError(error) || error instanceof OverLimit) throw error;
        yield { kind: 'problem', name: pages.nameOf(url), location: pages.location, reason: error.message };
      }
    }
  }

  /** Call this once every file has been read. */
  *resolveRevisits(): Generator<SavedEntry> {
    for (const { response, names, pages } of this.revisits) {
      const payload = names.map((name) => this.payloads.get(name)).find(Boolean);
      if (payload) yield admit(response, payload, pages);
      else if (response.status === 200 && HTML_TYPE.test(response.contentType)) {
        const reason =
          'The archive only refers to an earlier copy of this page. Import it together with the archive that holds that copy.';
        yield { kind: 'problem', name: pages.nameOf(response.url), location: pages.location, reason };
      }
    }
  }

  private async readRecord(
    { headers, block, whole }: WarcRecord,
    url: string,
    pages: ArchivePages,
    meter: Meter,
  ): Promise<SavedResource | null> {
    const type = headers.get('warc-type') ?? '';
    if (!['request', 'response', 'revisit', 'resource'].includes(type)) return null;
    const { head, body } = type === 'resource' ? { head: '', body: block } : splitMessage(block);
    const http = type === 'resource' ? headers : parseHeaders(head);
    if (type === 'request') {
      pages.noteRequest(url, head.split(' ', 1)[0], http);
      return null;
    }

    const status = Number(/^HTTP\/\S+ ([2-5]\d\d)/.exec(head)?.[1] ?? 200);
    const date = validDate(headers.get('warc-date'));
    const response = {
      url,
      date,
      status,
      contentType: http.get('content-type') ?? '',
      location: locationOf(http, url),
    };
    if (UNUSED_TYPE.test(response.contentType)) return null;
    const digest = headers.get('warc-payload-digest');
    if ((type === 'revisit' && !response.location) || status === 304) {
      const earlier = resourceKey(headers.get('warc-refers-to-target-uri')?.replace(/^<|>$/g, '') ?? url);
      const then = `${earlier} ${validDate(headers.get('warc-refers-to-date'))?.getTime()}`;
      const names = status === 304 || !digest ? [then, earlier] : [digest, then];
      this.revisits.push({ response: { ...response, status: status === 304 ? 200 : status }, names, pages });
      return null;
    }

    // Keys have no scheme, so a redirect from http to https would lead to itself.
    if (response.location && status !== 200 && resourceKey(response.location) === resourceKey(url)) return null;
    if (!whole) throw tooLarge();
    const bytes = await decodeBody(body, http);
    meter.add(bytes.length - body.length);
    const isHtml = HTML_TYPE.test(response.contentType);
    const contentType =
      isHtml && !/charset|xml/i.test(response.contentType) ? htmlContentType(bytes) : response.contentType;
    const mayBePage = isHtml && status === 200;
    const source = await this.store.put(bytes, { url, contentType, mayBePage });
    const payload = { source, contentType, markup: mayBePage ? describeMarkup(bytes, url) : null };
    if (digest) this.payloads.set(digest, payload);
    if (status === 200)
      for (const name of [resourceKey(url), `${resourceKey(url)} ${date?.getTime()}`]) this.payloads.set(name, payload);
    return admit(response, payload, pages);
  }
}

function admit(response: Response, payload: Payload, pages: ArchivePages): SavedResource {
  const { url, date, status, location } = response;
  pages.add(response, payload);
  return {
    kind: 'resource',
    key: resourceKey(url),
    date,
    status,
    location,
    contentType: payload.contentType,
    source: payload.source,
  };
}

function locationOf(http: Headers, url: string): string | null {
  const location = http.get('location');
  return location && URL.canParse(location, url) ? new URL(location, url).href : null;
}
