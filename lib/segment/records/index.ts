import { sum } from '@/lib/learn/vectors';
import type { Snapshot } from '@/lib/snapshot';
import type { KnownType, PageRecord } from '../types';
import { fieldsOf } from './fields';
import { findRecords } from './find';
import { readingOf } from './reading';

const LISTINGS = ['listing', 'collection', 'search_results', 'forum_index'];
/** These are sometimes little else than a listing. */
const MIXED = ['home', 'other', 'profile'];
const LEAST_CHANCE = 0.02;

/** The page's main listing as a table. Empty if it has none. */
export function recordsOf(snapshot: Snapshot, { name, probabilities }: KnownType): PageRecord[] {
  const chance = sum(LISTINGS.map((listing) => probabilities[listing] ?? 0));
  if (chance < LEAST_CHANCE && !MIXED.includes(name)) return [];
  const page = readingOf(snapshot);
  return fieldsOf(findRecords(page, chance), page);
}
