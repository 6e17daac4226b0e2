import { isChallenge, isProxyStatus, refreshTarget } from '@/lib/egress';
import type { RenderFailure } from '../failure';
import { badRedirect, faultInLoading, faultInResponse, headerReader, redirectLoop, tooLarge } from './answers';
import type { Visit } from '../job';

/** A site may send a visitor round once or twice to set cookies. */
const VISITS_TO_ONE_URL = 4;

/** Follows the top frame from document to document, and stops the visit when one of them is no good. */
export class Navigation {
  /** The document's address, which its scripts may rewrite. */
  url = '';
  /** Where the redirects ended. */
  arrivedAt = '';
  status = 0;
  /** What the document's headers say: that it is a bot check, or that it will soon lead elsewhere. */
  challenged = false;
  refreshes = false;
  stage: 'waiting' | 'receiving' | 'received' = 'waiting';
  /** Whether the load event has fired. */
  loaded = false;
  /** Rises whenever the page sets out for another document, or arrives at one. */
  revision = 0;
  /** A page that is being scrolled may write the address of the next story, or of a section, in place of its own. */
  ignoresAddress = false;
  private request = { id: '', url: '', status: 0, bytes: 0 };
  private readonly hops: string[] = [];

  constructor({ tab, proxy, limits, stop }: Visit) {
    const { session } = tab;
    let onArrival: RenderFailure | null = null;
    const fail = (failure: RenderFailure | null): void => {
      const { url, status } = this.request;
      if (failure) stop.abort(failure.at(url, isProxyStatus(status) ? undefined : status));
    };

    session.on('Network.requestWillBeSent', ({ requestId, type, frameId, request: { url } }) => {
      if (type !== 'Document' || frameId !== tab.id) return;
      // Pages that offer to open an app stay where they are when there is none.
      if (!/^https?:/.test(url)) return fail(requestId === this.request.id ? badRedirect() : null);
      this.request = { id: requestId, url, status: 0, bytes: 0 };
      this.stage = 'waiting';
      onArrival = null;
      this.revision++;
      const visits = this.hops.filter((hop) => hop === url).length;
      if (this.hops.push(url) > limits.redirects + 1 || visits >= VISITS_TO_ONE_URL) fail(redirectLoop());
    });
    session.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId !== this.request.id) return;
      this.request.status = response.status;
      const header = headerReader(response);
      this.challenged = isChallenge(header);
      this.refreshes = refreshTarget(header('refresh'), response.url) !== undefined;
      const fault = faultInResponse(response, proxy, limits.documentBytes);
      // A page that only starts a download stays where it is.
      if (this.url && fault?.result.outcome === 'not-a-page') onArrival = fault;
      else fail(fault);
    });
    session.on('Network.dataReceived', ({ requestId, dataLength }) => {
      if (requestId !== this.request.id) return;
      if ((this.request.bytes += dataLength) > limits.documentBytes) fail(tooLarge('HTML is', limits.documentBytes));
    });
    session.on('Network.loadingFinished', ({ requestId }) => {
      if (requestId === this.request.id) this.stage = 'received';
    });
    session.on('Network.loadingFailed', ({ requestId, errorText }) => {
      if (requestId !== this.request.id) return;
      // The page called off a navigation, or its own loading, and is still there.
      if (errorText === 'net::ERR_ABORTED' && this.url) this.stage = 'received';
      else fail(faultInLoading(errorText, this.request.url, this.request.status, proxy));
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== tab.id || frame.unreachableUrl) return;
      fail(onArrival);
      this.url = this.arrivedAt = frame.url + (frame.urlFragment ?? '');
      this.status = this.request.status;
      this.loaded = this.ignoresAddress = false;
      this.revision++;
      if (this.stage === 'waiting' && frame.loaderId === this.request.id) this.stage = 'receiving';
    });
    session.on('Page.loadEventFired', () => (this.loaded = true));
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId === tab.id && !this.ignoresAddress) this.url = url;
    });
  }
}
