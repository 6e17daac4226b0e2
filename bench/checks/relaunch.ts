// Stands in front of a site, and shows some of its pages: as they are, or with faults, a new theme and new addresses.
import { parseHTML } from 'linkedom';
import { seededRandom, shuffled } from '@/lib/learn';
import { isFile } from '@/lib/site/crawl/scope';
import type { Fault, Parts, Planted } from './faults';
import { changeHarmlessly, retheme } from './harmless';
import { NOT_FOUND, type Answer, type Reply } from './saved-site';

const SURVEYED = 220;
const SOUND_PAGES = 40;
const FILES: Record<string, [string, string]> = {
  svg: [
    'image/svg+xml',
    '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="260"><rect width="400" height="260" fill="#597"/><circle cx="200" cy="130" r="90" fill="#ec5"/></svg>',
  ],
  css: ['text/css', '.extra{color:red}'],
  js: ['text/javascript', ''],
  pdf: ['application/pdf', '%PDF-1.4'],
};
const ORIGIN = 'http://site.invalid';

export interface Phase {
  isAfter: boolean;
  moved: boolean;
  /** For a site that has no other theme of its own. */
  rethemed: boolean;
}

export class Relaunch {
  phase: Phase = { isAfter: false, moved: false, rethemed: false };
  readonly faults = new Map<string, Fault>();
  /** The pages with no fault, and whether each is edited. */
  readonly sound = new Map<string, boolean>();
  private pages: string[] = [];

  constructor(
    private readonly site: Answer,
    private readonly home: string,
    private readonly parts: Parts,
  ) {}

  /** Gives each fault a page that it fits. One that fits none is left out. */
  async choose(faults: Fault[]): Promise<void> {
    const found = await this.survey();
    const free = shuffled([...found.keys()].slice(1), seededRandom(1));
    const most = Math.round(0.6 * free.length);
    const hasOwn = (address: string, { rule }: Fault): boolean => {
      const selector = rule.startsWith('price')
        ? this.parts.price
        : rule === 'control-lost'
          ? this.parts.buy
          : undefined;
      return !!selector && found.get(address)!.document.querySelector(selector) !== null;
    };
    for (const fault of faults.toSorted((a, b) => Number(!a.fits) - Number(!b.fits))) {
      const fitting = free.filter(
        (address) =>
          (fault.fits?.(found.get(address)!) ?? true) &&
          (fault.rule === 'records-lost' || found.get(address)!.content.tagName !== 'BODY'),
      );
      const address = fitting.find((one) => hasOwn(one, fault)) ?? fitting.at(0);
      if (!address || this.faults.size >= most) continue;
      this.faults.set(address, fault);
      free.splice(free.indexOf(address), 1);
    }
    [this.home, ...free.slice(0, SOUND_PAGES - 1)].forEach((address, at) => this.sound.set(address, at % 3 === 2));
    this.pages = [...this.sound.keys(), ...this.faults.keys()];
  }

  readonly answer: Answer = async (address, origin) => {
    const { isAfter } = this.phase;
    const planted = isAfter ? [...this.faults] : [];
    const text = (type: string, body: string): Reply => ({ status: 200, headers: { 'content-type': type }, body });
    if (address === '/robots.txt')
      return text('text/plain', planted.map(([page, { robots }]) => robots?.(this.addressOf(page)) ?? '').join('\n'));
    if (address === '/sitemap.xml')
      return text(
        'application/xml',
        `<urlset>${this.pages.map((page) => `<url><loc>${origin}${this.addressOf(page)}</loc></url>`).join('')}</urlset>`,
      );
    for (const [page, { routes }] of planted) {
      const route = routes?.(this.placeOf(page))[address];
      if (route) return 'as' in route ? this.page(this.home, origin) : route;
    }
    const file = address.startsWith('/given/') && !address.includes('missing') && FILES[address.split('.').at(-1)!];
    if (file) return text(...file);
    const page = this.pages.find((one) => this.addressOf(one) === address);
    if (page) return this.page(page, origin);
    if (this.pages.includes(address)) return { status: 301, headers: { location: this.addressOf(address) } };
    return address.startsWith('/given/') ? NOT_FOUND : this.site(address, origin);
  };

  private addressOf(page: string): string {
    const address =
      this.phase.moved && page !== this.home ? `/site${page.replace(/(index)?\.html$/, '').replace(/\/$/, '')}` : page;
    return (this.phase.isAfter && this.faults.get(page)?.movesTo?.(address)) || address;
  }

  private placeOf(page: string): Pick<Planted, 'address' | 'oldAddress' | 'folder' | 'other' | 'home'> {
    const other = this.addressOf(this.pages[1] ?? this.home);
    return {
      address: this.addressOf(page),
      oldAddress: page,
      folder: `/given/${this.pages.indexOf(page)}/`,
      other,
      home: this.home,
    };
  }

  private async read(page: string, origin: string): Promise<Planted | null> {
    const { status, headers, body } = await this.site(page, origin);
    if (status !== 200 || !headers?.['content-type'].startsWith('text/html')) return null;
    const { document } = parseHTML(String(body));
    if (!document.querySelector('body') || document.querySelector('meta[http-equiv=refresh]')) return null;
    const contents = document.querySelectorAll<HTMLElement>(this.parts.content);
    const isListing =
      this.parts.records && document.querySelectorAll(this.parts.records).length > 2 && contents.length > 2;
    const content = contents.length > 0 && !isListing ? contents[0] : document.body;
    return {
      document,
      content,
      parts: this.parts,
      origin,
      headers: { 'content-type': 'text/html; charset=utf-8' },
      ...this.placeOf(page),
    };
  }

  private async survey(): Promise<Map<string, Planted>> {
    const found = new Map<string, Planted>();
    const titles = new Set<string>();
    const queue = new Set([this.home]);
    for (const address of queue) {
      const page = found.size < SURVEYED && (await this.read(address, ORIGIN));
      // A copy of a page under another address would be a page that has moved.
      if (!page || titles.has(page.document.title + page.content.textContent)) continue;
      titles.add(page.document.title + page.content.textContent);
      found.set(address, page);
      for (const link of page.document.querySelectorAll('a[href]')) {
        const url = URL.parse(link.getAttribute('href')!, ORIGIN + address);
        if (
          url?.origin === ORIGIN &&
          !url.search &&
          !isFile(url.href) &&
          !/%|login|logout|account|cart|wishlist|compare|checkout|sendfriend|add/.test(url.pathname)
        )
          queue.add(url.pathname);
      }
    }
    return found;
  }

  private async page(address: string, origin: string): Promise<Reply> {
    const { isAfter, rethemed } = this.phase;
    const page = (await this.read(address, origin))!;
    const { document } = page;
    for (const link of document.querySelectorAll('a[href], link[rel=canonical]')) {
      const url = link.getAttribute('href')!.startsWith('#')
        ? null
        : URL.parse(link.getAttribute('href')!, origin + address);
      if (url?.origin !== origin || isFile(url.href)) continue;
      if (this.pages.includes(url.pathname))
        link.setAttribute('href', origin + this.addressOf(url.pathname) + url.hash);
      // The crawl is to keep to the chosen pages.
      else link.setAttribute('href', `https://elsewhere.example${url.pathname}${url.search}`);
    }
    document.head.insertAdjacentHTML('afterbegin', `<base href="${origin}${address}">`);

    const [fault, at] = [this.faults.get(address), this.pages.indexOf(address)];
    fault?.give?.(page);
    if (!fault) changeHarmlessly(page, Math.floor(at / 3), this.sound.get(address)!, isAfter);
    if (rethemed) retheme(page);
    if (isAfter) fault?.plant?.(page);
    return { status: 200, headers: page.headers, body: document.toString() };
  }
}
