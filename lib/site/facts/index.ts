import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { piecesOf } from '@/lib/segment/changes/pieces';
import { chooseContent } from '@/lib/segment/content';
import { contentModel, recordsOf } from '@/lib/segment/extract';
import { nextOf } from '@/lib/segment/fields/next';
import { boxAround } from '@/lib/segment/region';
import type { KnownType } from '@/lib/segment/types';
import { isRendered, type Snapshot } from '@/lib/snapshot';
import { headOf } from './head';
import { layoutOf } from './layout';
import { partsOf } from './parts';
import { withoutPassing } from './passing';
import { boxOf, excerptOf, hashOf, readingOf, type Reading } from './reading';
import type { Greys } from './shades';
import { textOf } from './text';
import type { Design, Listing, PageFacts } from './types';

export * from './types';

export async function factsOf(
  whole: Snapshot,
  pageType: KnownType,
  ignore: string[],
  screenshot: () => Promise<Greys | null>,
): Promise<PageFacts> {
  const { snapshot, matched } = withoutPassing(whole, ignore);
  const page = readingOf(snapshot);
  const { kept } = chooseContent(contentModel(), page, pageType.name);
  return {
    version: snapshot.version,
    head: headOf(snapshot),
    ...textOf(page, kept),
    ...partsOf(page),
    listing: listingOf(page, pageType),
    layout: isRendered(whole) ? await layoutOf(page, screenshot) : { width: 0, widest: null, covered: [], faint: [] },
    design: isRendered(whole) ? designOf(page) : { styles: [], runs: [] },
    ignored: matched,
  };
}

export function encodeFacts(facts: PageFacts): Uint8Array {
  return brotliCompressSync(JSON.stringify(facts), { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } });
}

export function decodeFacts(bytes: Uint8Array): PageFacts {
  return JSON.parse(brotliDecompressSync(bytes).toString()) as PageFacts;
}

function listingOf(page: Reading, pageType: KnownType): Listing {
  const records = recordsOf(page.snapshot, pageType).flatMap(({ title, text, box }) =>
    box ? { title: title ?? text, box } : [],
  );
  const items = page.look.repeats.flatMap(({ members }) => (members[0].main ? members.length : []));
  return {
    titles: records.map(({ title }) => excerptOf(title, 60)),
    items: items.reduce((most, count) => Math.max(most, count), records.length),
    hasNextPage: nextOf(page) !== null,
    box: records.length > 0 ? boxOf({ seen: true, box: boxAround(records) }) : null,
  };
}

/** A carousel's slides stand elsewhere each time. */
function designOf({ snapshot, tree, inCarousel }: Reading): Design {
  const styles = new Map<string, number>();
  const runs = piecesOf(snapshot, tree, true)
    .filter(({ node, picture, weight }) => node.seen && !picture && weight > 0 && !inCarousel(node))
    .map(({ node, content, appearance, weight }): Design['runs'][number] => {
      let holder = node.parent ?? node;
      while (holder.inline && holder.parent) holder = holder.parent;
      if (!styles.has(appearance)) styles.set(appearance, styles.size);
      return [hashOf(content), styles.get(appearance)!, weight, Math.round(holder.box.x)];
    });
  return { styles: [...styles.keys()].map((style) => style.split('\n') as [string, string]), runs };
}
