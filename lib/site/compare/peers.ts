// A page's peers are a few other pages of its site and of its template. What those share is not the page's own.
import { countBy, evenSample, sum } from '@/lib/learn';
import type { PageFacts, Passage, Picture } from '../facts';
import { LABEL_WORDS, wordsOf } from '../facts/words';

const SITE_PEERS = 12;
const TEMPLATE_PEERS = 6;
/** Another page with this share of a page's words is a copy, and says nothing about what is boilerplate. */
const COPY = 0.8;

/** Gives the ids of a page's peers. `templates` lists the ids of each template's pages. */
export function peerFinder(templates: string[][]): (id: string) => { site: string[]; template: string[] } {
  const site = evenSample(templates.flat(), SITE_PEERS);
  const samples = new Map(
    templates.flatMap((ids) => {
      const sample = evenSample(ids, TEMPLATE_PEERS);
      return ids.map((id) => [id, sample]);
    }),
  );
  return (id) => ({
    site: site.filter((other) => other !== id),
    template: (samples.get(id) ?? []).filter((other) => other !== id),
  });
}

/** One peer, made ready to be asked many times. */
export class Peer {
  readonly passages: Set<number>;
  readonly pictures: Set<string>;
  readonly labels: Set<string>;

  constructor(readonly facts: PageFacts) {
    this.passages = new Set(facts.passages.map(({ key }) => key));
    this.pictures = new Set(facts.pictures.map(({ address }) => address));
    this.labels = new Set(facts.passages.flatMap(({ words, text }) => (words <= LABEL_WORDS ? wordsOf(text) : [])));
  }
}

export class Peers {
  private readonly site: Peer[];
  private readonly template: Peer[];

  constructor(own: PageFacts, site: Peer[] = [], template: Peer[] = []) {
    const content = own.passages.filter(({ kept }) => kept);
    const size = (passages: Passage[]): number => sum(passages.map(({ words }) => words));
    const isOther = ({ passages }: Peer): boolean =>
      size(content.filter(({ key }) => passages.has(key))) < COPY * size(content) || content.length === 0;
    [this.site, this.template] = [site.filter(isOther), template.filter(isOther)];
  }

  isBoilerplate({ key }: Pick<Passage, 'key'>): boolean {
    return isShared(this.site, 2 / 3, ({ passages }) => passages.has(key));
  }

  isOfTemplate({ key }: Passage): boolean {
    return isShared(this.template, 2 / 3, ({ passages }) => passages.has(key));
  }

  isLabel(word: string): boolean {
    return isShared(this.template.length > 0 ? this.template : this.site, 1 / 2, ({ labels }) => labels.has(word));
  }

  hasPicture({ address }: Picture): boolean {
    return isShared(this.site, 2 / 3, ({ pictures }) => pictures.has(address));
  }

  /** Whether at least two of the site's pages, or of the template's, and half of them, pass the test. */
  mostly(test: (facts: PageFacts) => boolean): boolean {
    return [this.site, this.template].some(
      (peers) => (countBy(peers, ({ facts }) => test(facts)).get(true) ?? 0) >= Math.max(2, peers.length / 2),
    );
  }
}

function isShared(peers: Peer[], share: number, test: (peer: Peer) => boolean): boolean {
  let count = 0;
  for (const peer of peers) count += Number(test(peer));
  return count > 0 && count >= share * peers.length;
}
