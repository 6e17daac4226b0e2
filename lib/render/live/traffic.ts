import type { CDPSession, Protocol } from 'puppeteer';
import { placeOf } from '@/lib/egress';
import type { Tab } from '../tab';
import { WebWorkers } from './web-workers';

interface Request {
  url: string;
  type: Protocol.Network.ResourceType;
  started: number;
  /** A script or style sheet that the parser asked for, and may be waiting on. */
  blocking: boolean;
  answered: boolean;
}

/** Streams, beacons and media are left out: they may never end, and move no boxes. */
const MOVES_BOXES = new Set(['Document', 'Stylesheet', 'Script', 'XHR', 'Fetch', 'Image', 'Font']);

/** The request for a worker's script is never seen to end if the worker is a shared one, or is stopped meanwhile. */
const WORKER_START_MS = 1200;

/** The current document's requests that may yet change its layout. */
export class Traffic {
  stylesFailed = false;
  readonly workers: WebWorkers;
  private lastEnded = 0;
  private readonly open = new Map<string, Request>();
  private readonly fetched = new Set<string>();
  private readonly forgiven = new Set<string>();
  private readonly placesHeardFrom = new Set<string>();

  constructor({ session, id }: Tab) {
    this.workers = new WebWorkers(session, (worker) => this.watch(worker, id));
    this.watch(session, id);
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== id) return;
      for (const memory of [this.open, this.fetched, this.forgiven]) memory.clear();
      this.stylesFailed = false;
    });
  }

  answered(requestId: string = ''): void {
    const request = this.open.get(requestId);
    if (!request) return;
    request.answered = true;
    this.placesHeardFrom.add(placeOf(request.url));
  }

  /** Whether a request is open, or ended less than this long ago. */
  activeWithin(ms: number): boolean {
    return this.open.size > 0 || performance.now() - this.lastEnded < ms;
  }

  awaitsStyles(): boolean {
    return [...this.open.values()].some(({ type, blocking }) => blocking && type === 'Stylesheet');
  }

  /** The URLs of blocking requests of this type that have had no answer for this long. */
  stalled(wanted: 'Script' | 'Stylesheet', ms: number): string[] {
    return [...this.open.values()]
      .filter(({ type, blocking, answered }) => type === wanted && blocking && !answered)
      .filter(({ started }) => performance.now() - started >= ms)
      .map(({ url }) => url);
  }

  /** Whether a URL's host has answered anything, or owes the page a style sheet. */
  needsHostOf(url: string): boolean {
    const place = placeOf(url);
    return this.placesHeardFrom.has(place) || this.stalled('Stylesheet', 0).some((sheet) => placeOf(sheet) === place);
  }

  /** Stops waiting for the bodies of these fetches. */
  giveUp(urls: string[]): void {
    for (const [id, { url, type, answered }] of this.open)
      if (type === 'Fetch' && answered && urls.includes(url)) this.end(id, false);
  }

  /** Stops waiting for what is open now, and for its like. */
  forgive(): void {
    this.stylesFailed ||= this.awaitsStyles();
    for (const { url } of this.open.values()) this.forgiven.add(withoutQuery(url));
    this.open.clear();
  }

  private watch(session: CDPSession, id: string): void {
    session.on('Network.requestWillBeSent', ({ requestId, type = 'Other', frameId, loaderId, initiator, request }) => {
      const { url, method } = request;
      if (!MOVES_BOXES.has(type) || !url.startsWith('http') || (type === 'Document' && frameId === id)) return;
      const isPoll = (method === 'GET' && this.fetched.has(url)) || this.forgiven.has(withoutQuery(url));
      if (isPoll && type !== 'Stylesheet') return void this.open.delete(requestId);
      // Scripts that are `async` or `defer`, and sheets for print, are asked for with a low priority.
      const isAwaited = type === 'Stylesheet' || (type === 'Script' && initiator.type === 'parser');
      const blocking =
        frameId === id && isAwaited && !(type === 'Script' ? /^Low/ : /^VeryLow/).test(request.initialPriority);
      this.open.set(requestId, { url, type, started: performance.now(), blocking, answered: false });
      if (loaderId === '' && type === 'Script') setTimeout(() => this.end(requestId, false), WORKER_START_MS).unref();
    });
    session.on('Network.responseReceived', ({ requestId, response }) => {
      this.answered(requestId);
      if (response.mimeType === 'text/event-stream') this.open.delete(requestId);
      else if (response.status >= 400) this.end(requestId, true);
    });
    session.on('Network.loadingFinished', ({ requestId }) => this.end(requestId, false));
    session.on('Network.loadingFailed', ({ requestId, canceled }) => this.end(requestId, !canceled));
  }

  private end(requestId: string, failed: boolean): void {
    const request = this.open.get(requestId);
    if (!request) return;
    this.open.delete(requestId);
    this.lastEnded = performance.now();
    if (request.type === 'XHR' || request.type === 'Fetch') this.fetched.add(request.url);
    if (failed && request.blocking && request.type === 'Stylesheet') this.stylesFailed = true;
  }
}

function withoutQuery(url: string): string {
  return url.split('?')[0];
}
