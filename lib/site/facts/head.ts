// What a page tells search engines.
import type { Snapshot } from '@/lib/snapshot';
import { baseUrls } from '@/lib/snapshot';
import type { Head } from './types';

const MOST_DEPTH = 6;

export function headOf(snapshot: Snapshot): Head {
  const { elements, meta, jsonLd } = snapshot;
  const [base] = baseUrls(snapshot);
  const contents = (name: RegExp): string[] => meta.flatMap((tag) => (name.test(tag.name) ? tag.content.trim() : []));
  // Search engines pass over these in the body, and so in frames.
  const inHead = elements.filter(
    ({ tag, parent }) => tag === 'LINK' && elements[parent].tag === 'HEAD' && elements[parent].parent === 0,
  );
  const links = (rel: string): typeof elements =>
    inHead.filter(
      ({ attributes }) => attributes.href?.trim() && attributes.rel?.toLowerCase().split(/\s+/).includes(rel),
    );
  const canonical = links('canonical')[0]?.attributes.href;
  const scripts = jsonLd.filter(Boolean).map(parseJson);
  const microdata = elements.flatMap(({ attributes }) => attributes.itemtype?.split(/\s+/) ?? []);
  return {
    description: contents(/^description$/i)[0] ?? '',
    robots: contents(/^(robots|googlebot|bingbot)$/i),
    canonical: canonical ? (URL.parse(canonical, base || undefined)?.href ?? canonical) : null,
    languages: links('alternate').flatMap(({ attributes }) => attributes.hreflang?.toLowerCase() || []),
    structuredData: [
      ...new Set(
        [...scripts.flatMap((script) => typesIn(script, 0)), ...microdata].map((type) => type.replace(/^.*[/:]/s, '')),
      ),
    ],
    hasBrokenJson: scripts.includes(undefined),
  };
}

/** Search engines forgive a line break in a string, and nothing else. */
function parseJson(script: string): unknown {
  try {
    return JSON.parse(script.replace(/^\W*CDATA\[(\s*\*\/)?|(\/\/|\/\*)?\s*\]\]>\W*$/g, '').replace(/[\n\r\t]/g, ' '));
  } catch {
    return undefined;
  }
}

function typesIn(value: unknown, depth: number): string[] {
  if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return [];
  const own = '@type' in value ? [value['@type']].flat().filter((type) => typeof type === 'string') : [];
  return [...own, ...Object.values(value).flatMap((inner) => typesIn(inner, depth + 1))];
}
