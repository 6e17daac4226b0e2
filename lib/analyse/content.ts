// Extraction from a stored snapshot, whose page type is not at hand.
import { extract, recordsOf } from '@/lib/segment/extract';
import type { ContentChoices, Extraction, KnownType, PageRecord } from '@/lib/segment/types';
import { isRendered, type Snapshot } from '@/lib/snapshot';
import { describePage, MARKUP_KEYS, PAGE_TYPE_KEYS } from './descriptors';
import { pageTypeOf, toPageType } from './page-types';

export function extractContent(snapshot: Snapshot, choices: ContentChoices = {}): Extraction {
  return extract(snapshot, typeOf(snapshot), choices);
}

export function extractRecords(snapshot: Snapshot): PageRecord[] {
  return recordsOf(snapshot, typeOf(snapshot));
}

function typeOf(snapshot: Snapshot): KnownType {
  const [keys, modality] = isRendered(snapshot)
    ? [PAGE_TYPE_KEYS, 'rendered' as const]
    : [MARKUP_KEYS, 'markup' as const];
  return toPageType(pageTypeOf(describePage(snapshot, keys), modality));
}
