// Sorts URLs into the patterns that share a crawl's budget.
//
// A URL has a chain of patterns, from general to specific: `/*/*/*`, `/shop/*/*`, `/shop/tools/*`. It takes the most
// specific one that there is room for. Each pattern has room for only so many under it, so that ten thousand users or
// facets make one pattern between them, and not ten thousand.
import { pathOf, readablePath } from '@/lib/formats/urls';
import type { Sighting } from './links';

const MAX_PATTERNS = 1000;
const MAX_PATHS_UNDER_ONE = 40;
const MAX_QUERIES_UNDER_ONE = 4;
const MAX_STEPS = 6;
const LANGUAGE = /^[a-z]{2}([-_][a-z]{2,4})?$/i;
const SCRIPT = /^[a-z_-]+\.(php|aspx?|jsp|cfm|cgi|pl|do)$/i;
const SOURCE_PRIORITY: Record<Sighting['source'], number> = { known: -1000, menu: 0, link: 10, listed: 15 };
const DEPTH_PRIORITY = 20;

export interface Pattern {
  pattern: string;
  parent: string;
}

/** Lowest first: pages in menus, then those few links from the first page, and among equals those with short names. */
export function priorityOf({ url, source }: Sighting, depth: number): number {
  const name = stepsOf(url).at(-1) ?? '';
  return SOURCE_PRIORITY[source] + DEPTH_PRIORITY * depth + Math.min(4, wordCount(name) + (/\d/.test(name) ? 2 : 0));
}

export class PatternTree {
  private readonly known = new Set<string>();
  private readonly children = new Map<string, number>();
  /** The patterns that placing URLs has added. */
  readonly added: Pattern[] = [];

  /** `start` is the crawl's first URL. Its folder counts as the root for the URLs under it. */
  constructor(
    private readonly start: string,
    patterns: Pattern[],
  ) {
    for (const pattern of patterns) this.remember(pattern);
  }

  place(url: string): string {
    const [general, ...specific] = this.chainOf(url);
    let pattern = this.admit(general, '', Infinity);
    for (const next of specific) {
      if (next !== pattern && this.admit(next, pattern, MAX_PATHS_UNDER_ONE) !== next) break;
      pattern = next;
    }
    const names = [...new Set(new URL(url).searchParams.keys())].sort();
    if (names.length === 0) return pattern;
    const anyQuery = this.admit(`${pattern}?*`, `${pattern}?`, Infinity);
    const query = names.map((name) => `${name}=*`).join('&');
    return query.length > 100 ? anyQuery : this.admit(`${pattern}?${query}`, anyQuery, MAX_QUERIES_UNDER_ONE);
  }

  /** Returns `pattern`, or `parent` if there is no room for it. */
  private admit(pattern: string, parent: string, room: number): string {
    if (this.known.has(pattern)) return pattern;
    if (room < Infinity && (this.known.size >= MAX_PATTERNS || (this.children.get(parent) ?? 0) >= room)) return parent;
    this.remember({ pattern, parent });
    this.added.push({ pattern, parent });
    return pattern;
  }

  private remember({ pattern, parent }: Pattern): void {
    this.known.add(pattern);
    this.children.set(parent, (this.children.get(parent) ?? 0) + 1);
  }

  private chainOf(url: string): string[] {
    const steps = stepsOf(url).slice(0, MAX_STEPS);
    const folder = stepsOf(new URL('.', this.start).href);
    const inFolder = folder.length > 0 && folder.every((step, at) => step === steps[at]);
    const root = inFolder ? folder.length : Number(LANGUAGE.test(steps[0] ?? ''));
    const last = steps.length - 1;
    const folderOf = (step: string, at: number): string => (at < root || isPlain(step, 3) ? step : '*');
    const nameOf = (step: string): string => {
      if (last < root || SCRIPT.test(step) || (last === root && isPlain(step, 2))) return step;
      // A wiki's namespaces, as in `Special:Log`, are sections too.
      return `${/^\p{L}{2,20}:/u.exec(step)?.[0] ?? ''}*`;
    };
    return [
      steps.map(() => '*'),
      steps.map((step, at) => (at <= root && at < last ? folderOf(step, at) : '*')),
      steps.map((step, at) => (at < last ? folderOf(step, at) : nameOf(step))),
    ].map((forms) => `/${forms.join('/')}`);
  }
}

/** A route's steps follow those of the path. */
function stepsOf(url: string): string[] {
  const [path, route] = readablePath(pathOf(url)).split('#');
  const steps = (text: string): string[] => text.split('?')[0].split('/').filter(Boolean);
  return route ? [...steps(path), '#', ...steps(route.replace(/^!/, ''))] : steps(path);
}

/** A name such as a section has, and not a title or an id. */
function isPlain(step: string, mostWords: number): boolean {
  return step.length <= 30 && !/\d/.test(step) && wordCount(step) <= mostWords;
}

function wordCount(step: string): number {
  return step.replace(/\.\w+$/, '').split(/[-_ +]/).length;
}
