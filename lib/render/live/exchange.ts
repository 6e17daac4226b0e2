// Notes what a check of the site needs to know of a visit: its redirects, its headers, and the resources that failed.
import type { Protocol } from 'puppeteer';
import { isProxyStatus } from '@/lib/egress';
import { MAX_URL_LENGTH, withoutCredentials } from '@/lib/formats/urls';
import { KEPT_HEADERS, type Exchange, type FailedResource } from '@/lib/snapshot';
import type { PictureStates } from '../in-page/pictures';
import type { Tab } from '../tab';
import { headerReader } from './answers';

const MOST_URLS = 500;
const HEADER_CHARS = 16_384;
const KINDS: Partial<Record<Protocol.Network.ResourceType, FailedResource['kind']>> = {
  Image: 'picture',
  Stylesheet: 'style sheet',
  Script: 'script',
  Font: 'font',
  Document: 'frame',
  Media: 'video',
  XHR: 'request',
  Fetch: 'request',
};

export class ExchangeLog {
  private readonly documents: Exchange['redirects'] = [];
  private headers: Exchange['headers'] = {};
  /** Each request by the URL that the page asked for, before any redirect. */
  private readonly requests = new Map<string, Omit<FailedResource, 'fault'>>();
  private readonly failures = new Map<string, FailedResource>();

  constructor({ session, id }: Tab) {
    let documentRequest = '';
    session.on('Network.requestWillBeSent', ({ requestId, type = 'Other', frameId, request, redirectResponse }) => {
      const [url, kind] = [request.url, KINDS[type]];
      if (!url.startsWith('http')) return;
      if (type === 'Document' && frameId === id) {
        documentRequest = requestId;
        if (redirectResponse) this.documents.at(-1)!.status = redirectResponse.status;
        this.documents.push({ url, status: 0 });
      } else if (kind && !redirectResponse) this.requests.set(requestId, { url, kind });
    });
    session.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId === documentRequest) return this.arrive(response);
      const { status, mimeType } = response;
      const { kind, url = '' } = this.requests.get(requestId) ?? {};
      if (status >= 400) this.fail(requestId, isProxyStatus(status) ? 'unreachable' : status);
      else if (
        mimeType === 'text/html' &&
        /^(style sheet|script|font)$/.test(kind ?? '') &&
        /\.(css|m?js|woff2?|ttf)(\?|$)/.test(url)
      )
        this.fail(requestId, 'wrong-type');
      else this.failures.delete(url);
      this.requests.delete(requestId);
    });
    session.on('Network.loadingFailed', ({ requestId, errorText, canceled, blockedReason, corsErrorStatus }) => {
      // Pagekin itself turns trackers away, and pages call off what they no longer need.
      if (blockedReason === 'inspector' || errorText.includes('BLOCKED_BY_CLIENT')) return;
      if (blockedReason || corsErrorStatus || errorText.includes('BLOCKED')) this.fail(requestId, 'blocked');
      else if (!canceled && errorText !== 'net::ERR_ABORTED') this.fail(requestId, 'unreachable');
    });
    session.on('Page.frameNavigated', ({ frame }) => frame.id === id && this.failures.clear());
  }

  read({ undecoded, unloaded }: PictureStates = { undecoded: [], unloaded: [] }): Exchange {
    const damaged = undecoded
      .filter((url) => !this.failures.has(url))
      .map((url): FailedResource => ({ url, kind: 'picture', fault: 'wrong-type' }));
    // A page may load itself again, as after setting a cookie.
    const left = this.documents.slice(0, -1).filter(({ url }, at) => url !== this.documents[at + 1].url);
    const shown = <T extends { url: string }>(one: T): T => ({ ...one, url: shownUrl(one.url) });
    return {
      redirects: left.map(shown),
      headers: this.headers,
      failures: [...this.failures.values(), ...damaged].slice(0, MOST_URLS).map(shown),
      unloaded: unloaded.slice(0, MOST_URLS).map(shownUrl),
    };
  }

  private arrive(response: Protocol.Network.Response): void {
    this.documents.at(-1)!.status = response.status;
    this.headers = keptHeaders(headerReader(response));
  }

  private fail(requestId: string, fault: FailedResource['fault']): void {
    const request = this.requests.get(requestId);
    if (request) this.failures.set(request.url, { ...request, fault });
  }
}

export function keptHeaders(header: (name: string) => string | undefined): Exchange['headers'] {
  return Object.fromEntries(KEPT_HEADERS.map((name) => [name, header(name)?.slice(0, HEADER_CHARS)]));
}

function shownUrl(url: string): string {
  return withoutCredentials(url).slice(0, MAX_URL_LENGTH);
}
