import { LRUCache } from 'lru-cache';
import { withoutCredentials } from '../urls';
import type { Headers } from './headers';
import { resourceKey } from './resource-key';
import type { SavedPage, SavedProblem } from './types';

export interface Response {
  url: string;
  date: Date | null;
  status: number;
  contentType: string;
  location: string | null;
}

export interface Payload {
  source: string;
  contentType: string;
  markup: Markup | null;
}

interface Markup {
  /** Whether it is a whole document, and not a fragment that a script fetched. */
  isDocument: boolean;
  hasText: boolean;
  hasTitle: boolean;
  frameKeys: string[];
}

/** A response that may be a page, or the error that stands in one's place. */
type Candidate = Response & Payload;

const MIN_TEXT_CHARS = 40;
/** A stream remembers this many of the latest URLs of each kind. */
const REMEMBERED_URLS = 5000;
const FILE_PATH =
  /\.(css|m?js|map|json|xml|txt|ico|png|jpe?g|gif|webp|avif|svg|woff2?|ttf|otf|eot|mp[34]|webmanifest)$/i;

type Memory<Value> = Pick<Map<string, Value>, 'get' | 'has'> & { set(key: string, value: Value): unknown };

/** Tells an archive's pages from the frames and fragments that they loaded. */
export class ArchivePages {
  private readonly candidates: Candidate[] = [];
  private readonly redirects: Memory<string>;
  /** Whether the browser asked for a URL as a page. A URL is missing here if its request does not say. */
  private readonly askedAsPage: Memory<boolean>;
  /** URLs that some other page asked for. */
  private readonly referred: Memory<boolean>;
  private readonly framed: Memory<boolean>;
  private readonly given: Memory<boolean>;
  /** URLs by their keys. */
  private readonly listed = new Map<string, string>();
  /** The statuses of responses that are no pages. */
  private readonly others = new Map<string, number>();
  private readonly reported: Memory<boolean>;
  private first: Candidate | undefined;

  /** A stream calls `note` and later `judge` for each response. Any other reader calls `add`, and `entries` at the end. */
  constructor(
    readonly name: string,
    readonly location: string,
    private readonly folder: string | null,
    isStream = false,
  ) {
    const memory = <Value extends string | boolean>(): Memory<Value> =>
      isStream ? new LRUCache<string, Value>({ max: REMEMBERED_URLS }) : new Map<string, Value>();
    [this.redirects, this.askedAsPage, this.referred] = [memory<string>(), memory<boolean>(), memory<boolean>()];
    [this.framed, this.given, this.reported] = [memory<boolean>(), memory<boolean>(), memory<boolean>()];
  }

  /** With no URL, it is a problem of the whole archive. */
  problem(url: string | null, reason: string): SavedProblem {
    if (url) this.reported.set(resourceKey(url), true);
    return { kind: 'problem', name: url ? this.nameOf(url) : this.name, location: this.location, reason };
  }

  add(response: Response, payload: Payload): void {
    this.note(response, payload);
    if (isPage({ ...response, ...payload }) || response.status >= 400)
      this.candidates.push({ ...response, ...payload });
    if (!isPage({ ...response, ...payload })) this.others.set(resourceKey(response.url), response.status);
  }

  note({ url, location }: Response, { markup }: Pick<Payload, 'markup'>): void {
    for (const key of markup?.frameKeys ?? []) this.framed.set(key, true);
    if (!location) return;
    this.redirects.set(resourceKey(url), resourceKey(location));
    this.passOn(resourceKey(url));
  }

  noteRequest(url: string, method: string, headers: Headers): void {
    const key = resourceKey(url);
    const destination = headers.get('sec-fetch-dest');
    if (headers.has('referer')) this.referred.set(key, true);
    if (destination === 'document') this.askedAsPage.set(key, true);
    else if ((destination || method !== 'GET') && !this.askedAsPage.has(key)) this.askedAsPage.set(key, false);
    this.passOn(key);
  }

  /** Records a URL that a WACZ names as one of its pages. */
  list(url: string): void {
    this.listed.set(resourceKey(url), url);
  }

  /** The main page comes first of the pages. */
  entries(): (SavedPage | SavedProblem)[] {
    const pages = this.candidates.filter(isPage);
    const listed = this.listedAmong(pages);
    const chosen =
      listed.length > 0
        ? listed.flatMap((page) => this.pageOf(page) ?? [])
        : this.candidates.flatMap((one) => this.judge(one) ?? []);
    const last = pages.length > 0 && !chosen.some(({ kind }) => kind === 'page') ? [this.pageOf(pages[0])!] : [];
    return [...chosen, ...last, ...this.missing(pages)];
  }

  /** Null for what is only part of a page, or has been given already. */
  judge(candidate: Candidate): SavedPage | SavedProblem | null {
    const { url, status, markup } = candidate;
    if (markup) this.first ??= candidate;
    const [key, { host, pathname }] = [resourceKey(url), new URL(url)];
    // Scripts make frames too. Those of adverts and trackers are on other hosts, and have no text.
    const isElsewhere = this.first !== undefined && host !== new URL(this.first.url).host;
    const isLikely = markup
      ? (markup.isDocument || candidate === this.first) &&
        !(isElsewhere && !markup.hasText && (this.referred.has(key) || !markup.hasTitle))
      : !FILE_PATH.test(pathname) && !(isElsewhere && this.referred.has(key));
    if (!(this.askedAsPage.get(key) ?? (isLikely && !this.framed.has(key)))) return null;
    if (status < 400) return markup && this.pageOf(candidate);
    return {
      ...this.problem(url, `The site answered with HTTP status ${status} when it was archived.`),
      httpStatus: status,
    };
  }

  /** What a page's script asked for is no more a page for having been redirected. */
  private passOn(key: string): void {
    const to = this.redirects.get(key);
    if (to && (this.referred.has(key) || this.askedAsPage.get(key) === false)) this.referred.set(to, true);
  }

  private pageOf({ url, date, contentType, source }: Candidate): SavedPage | null {
    const identity = [resourceKey(url), source, date?.toISOString().slice(0, 10)].join();
    if (this.given.has(identity)) return null;
    this.given.set(identity, true);
    const replayUrl = withoutCredentials(url);
    const place = { name: this.nameOf(url), location: this.location, folder: this.folder };
    return { kind: 'page', ...place, url: replayUrl, date, format: 'html', contentType, replayUrl, source };
  }

  /** The listed pages that the archive cannot give. */
  private missing(pages: Candidate[]): SavedProblem[] {
    const held = new Set(pages.map(({ url }) => resourceKey(url)));
    return [...this.listed].flatMap(([listed, url]) => {
      const hops = new Set([listed]);
      for (const hop of hops) hops.add(this.redirects.get(hop) ?? hop);
      if ([...hops].some((key) => held.has(key) || this.reported.has(key))) return [];
      const status = this.others.get([...hops].at(-1)!) ?? 0;
      const instead = status >= 400 ? `holds an answer with HTTP status ${status} for it` : 'holds no web page for it';
      const problem = this.problem(url, `The archive lists this page, but ${instead}.`);
      return status >= 400 ? { ...problem, httpStatus: status } : problem;
    });
  }

  private nameOf(url: string): string {
    return `${this.name}/${URL.canParse(url) ? withoutCredentials(url) : url.replace(/\p{Cc}/gu, '')}`;
  }

  private listedAmong(pages: Candidate[]): Candidate[] {
    const rank = new Map<string | undefined, number>();
    for (const listed of this.listed.keys()) {
      for (let key: string | undefined = listed; key && !rank.has(key); key = this.redirects.get(key))
        rank.set(key, rank.size);
    }
    const rankOf = ({ url }: Response): number => rank.get(resourceKey(url)) ?? -1;
    return pages.filter((page) => rankOf(page) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

function isPage({ markup, status }: Candidate): boolean {
  return markup !== null && status === 200;
}

/** It stops at the first few words, which on most pages come long before the end. */
function hasText(html: string): boolean {
  const markup = /<(script|style|noscript|title)\b[^]*?(<\/\1|$)[^<>]*>?|<[^<>]*>|$/gi;
  for (let chars = 0, from = 0; from < html.length; from = markup.lastIndex) {
    chars += html.slice(from, markup.exec(html)!.index).replace(/\s+/g, '').length;
    if (chars >= MIN_TEXT_CHARS) return true;
  }
  return false;
}

export function describeMarkup(bytes: Buffer, url: string): Markup {
  const html = bytes.toString('latin1');
  const frames = [...html.matchAll(/<i?frame\s[^<>]*?\bsrc\s*=\s*["']?([^"'\s>]+)/gi)].map(([, src]) =>
    src.replaceAll('&amp;', '&'),
  );
  return {
    isDocument: /<(!doctype|html|head|body|title)[\s>]/i.test(html),
    hasTitle: /<title[^<>]*>\s*[^\s<]/i.test(html),
    hasText: hasText(html),
    frameKeys: frames
      .flatMap((src) => URL.parse(src, url)?.href ?? [])
      .map(resourceKey)
      .filter((key) => key !== resourceKey(url)),
  };
}
