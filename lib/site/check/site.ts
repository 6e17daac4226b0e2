// One state of a site, as the rules may ask about it.
import { LRUCache } from 'lru-cache';
import { countBy } from '@/lib/learn';
import type { Device } from '@/lib/render-request';
import type { LinkAnswer, Template } from '@/lib/schemas';
import { TITLE_BREAK } from '@/lib/snapshot';
import { bareAddress, type Located } from '../captures';
import { Peer, peerFinder, Peers } from '../compare/peers';
import type { PageFacts } from '../facts';
import { keyOf } from '../facts/words';

const KEPT_PEERS = 1000;
const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|t?gz|jpe?g|png|gif|webp|avif|svg|mp[34])(\?|$)/i;

export interface SiteInput {
  origin: string | null;
  device: Device;
  captures: Located[];
  /** They name their pages by page id. */
  templates: Template[];
  /** What its links led to: captures, and the answers to link checks. */
  linked: Located[];
  links: Map<string, LinkAnswer>;
  /** Whether robots.txt keeps search engines from a path. Null where the file was not read. */
  forbids: ((path: string) => boolean) | null;
  /** It leaves out captures whose snapshots cannot be read. */
  read(captureIds: string[]): Promise<Map<string, PageFacts>>;
}

/** A good capture, with all that the rules read of it. */
export interface Page extends Located {
  facts: PageFacts;
  peers: Peers;
  site: Site;
}

/** Where a link leads. `fault` completes "It …", and is null for one that works. */
export interface Target {
  finalAddress: string;
  fault: string | null;
  isRefusal: boolean;
}

export class Site {
  readonly origin: string | null;
  readonly device: Device;
  readonly forbids: SiteInput['forbids'];
  readonly read: SiteInput['read'];
  /** The addresses that were seen to work: pages, files and pictures. */
  readonly working = new Set<string>();
  private readonly templates: Map<string, Template>;
  private readonly targets = new Map<string, Target>();
  private readonly peerIds: ReturnType<typeof peerFinder>;
  private readonly peers = new LRUCache<string, Peer>({ max: KEPT_PEERS });
  private readonly titleParts: Map<string, number>;
  private readonly titled: number;
  private readonly captures: Located[];
  /** By the id of a sample's markup, that of its render. */
  private readonly renders = new Map<string, string>();
  private failed?: Set<string>;

  constructor({ origin, device, captures, templates, linked, links, forbids, read }: SiteInput) {
    [this.origin, this.device, this.captures, this.forbids, this.read] = [origin, device, captures, forbids, read];
    const byPage = new Map(captures.map((capture) => [capture.pageId, capture]));
    const members = templates.map(({ pages }) => pages.map((id) => byPage.get(id)!));
    this.templates = new Map(
      members.flatMap((own, at) => own.map(({ finalAddress }) => [finalAddress, templates[at]])),
    );
    this.peerIds = peerFinder(members.map((own) => own.map(({ id }) => id)));
    for (const { id, markup } of captures) if (markup) this.renders.set(markup.id, id);
    this.titleParts = countBy(
      members.flat().flatMap(({ title }) => [...new Set(partsOfTitle(title))]),
      String,
    );
    this.titled = members.flat().length;

    for (const [path, answer] of links) this.addTarget(path, answer.finalAddress, faultOfAnswer(path, answer));
    for (const capture of linked)
      if (capture.outcome === 'ok') this.addTarget(capture.finalAddress, capture.finalAddress, faultOf(capture));
    for (const capture of linked) this.addTarget(capture.address, capture.finalAddress, faultOf(capture));
    for (const [address, { fault }] of this.targets) if (!fault) this.working.add(address);
  }

  templateOf({ finalAddress }: Located): Template | undefined {
    return this.templates.get(finalAddress);
  }

  /** Undefined where the site was not asked, or gave no answer to judge. */
  targetOf(address: string): Target | undefined {
    return this.targets.get(address);
  }

  /** Whether a link to this address failed, or a page failed to load it. */
  wasBroken(address: string): boolean {
    this.failed ??= new Set(this.captures.flatMap(({ exchange }) => exchange?.failures.map(({ url }) => url) ?? []));
    return (
      Boolean(this.targetOf(address)?.fault) ||
      this.failed.has(address.startsWith('/') ? this.origin + address : address)
    );
  }

  /** Whether a part of a title is on many pages, as the site's name is. */
  isCommonInTitles(part: string): boolean {
    return (this.titleParts.get(part) ?? 0) >= Math.max(3, Math.min(20, this.titled / 3));
  }

  isHome(address: string): boolean {
    return ['', bareAddress(this.targetOf('/')?.finalAddress ?? '/')].includes(
      bareAddress(address.replace(/\?(?!p=|page_id=|id=).*/s, '').replace(/^$/, '/')),
    );
  }

  async pageOf(capture: Located, facts: PageFacts): Promise<Page> {
    const { site, template } = this.peerIds(this.renders.get(capture.id) ?? capture.id);
    const lacking = [...new Set([...site, ...template])].filter((id) => !this.peers.has(id));
    if (lacking.length > 0) for (const [id, read] of await this.read(lacking)) this.peers.set(id, new Peer(read));
    const [ofSite, ofTemplate] = [site, template].map((ids) => ids.flatMap((id) => this.peers.get(id) ?? []));
    return { ...capture, facts, peers: new Peers(facts, ofSite, ofTemplate), site: this };
  }

  private addTarget(address: string, finalAddress: string, fault: string | null | undefined): void {
    if (fault !== undefined)
      this.targets.set(address, { finalAddress, fault, isRefusal: fault?.endsWith(' 403') ?? false });
  }
}

export function partsOfTitle(title: string): string[] {
  return ` ${title} `.split(TITLE_BREAK).map(keyOf).filter(Boolean);
}

/** Undefined for a status that may be meant only for crawlers, or for those who have not signed in. */
function faultOfStatus(status: number): string | null | undefined {
  if ([401, 405, 407, 429, 451].includes(status)) return undefined;
  return status >= 400 ? `answers with HTTP status ${status}` : null;
}

function faultOf({ outcome, httpStatus, pageType, pageTypeUnsure, title }: Located): string | null | undefined {
  if (httpStatus && httpStatus >= 400) return outcome === 'blocked' ? undefined : faultOfStatus(httpStatus);
  if (outcome === 'redirect-loop') return 'redirects in a circle';
  if (outcome === 'ok') return pageType === 'error' && !pageTypeUnsure && title ? 'shows an error page' : null;
  return ['not-a-page', 'not-followed', 'blank'].includes(outcome) ? null : undefined;
}

function faultOfAnswer(path: string, { status, isHtml }: LinkAnswer): string | null | undefined {
  if (status === null) return undefined;
  return status < 300 && isHtml && DOCUMENT.test(path)
    ? 'answers with a web page, and not with the file'
    : faultOfStatus(status);
}
