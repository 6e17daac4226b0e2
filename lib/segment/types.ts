import type { Box, Snapshot } from '@/lib/snapshot';
import type { Segmenter } from './segmenters/catalogue';

export * from './segmenters/catalogue';

/** Raise this when blocks, content or changes come out differently, so that cached ones are not read. */
export const SEGMENT_VERSION = 6;

export const BLOCK_ROLES = [
  'header',
  'navigation',
  'main',
  'sidebar',
  'footer',
  'list',
  'form',
  'advert',
  'other',
] as const;
export type BlockRole = (typeof BLOCK_ROLES)[number];

export interface SegmentOptions {
  /** The segmenter; `learned` when omitted. */
  method?: Segmenter;
  /** A whole number from 1 (coarse) to 10 (fine). Each segmenter has its own default. */
  granularity?: number;
}

export interface Block extends Box {
  role: BlockRole;
  /** Index in the same list, always lower than this block's own. */
  parent: number | null;
  /** From 0 to 1. */
  importance: number;
  /** One of several repeats: a product, a post, a result. */
  record: boolean;
  /** A short excerpt. */
  text: string;
}

/** One item of a listing. A field that it lacks is null. */
export interface PageRecord {
  title: string | null;
  url: string | null;
  image: string | null;
  /** The current one, as the page writes it. */
  price: string | null;
  /** The price as a number. It is 0 for an item that the page calls free. */
  amount: number | null;
  /** An ISO 4217 code, where the page settles it. */
  currency: string | null;
  /** YYYY-MM-DD where the page makes the day certain, and otherwise as the page writes it. */
  date: string | null;
  /** All of its text. */
  text: string;
  /** Null from markup. */
  box: Box | null;
}

/** A part of a page that a small screen shows at once. A list of zones is in reading order. */
export interface Zone {
  /** Index in the same list, always lower than this zone's own. */
  parent: number | null;
  name: string;
  summary: string;
  box: Box;
  /** Empty where the zone has others in it. */
  passages: { text: string; kind: 'heading' | 'text' | 'picture' }[];
}

/** What differs in a block. `style` is its type, its colours, or a line through or under its text. */
export type Aspect = 'words' | 'picture' | 'style';

export interface Change {
  kind: 'added' | 'removed' | 'moved' | 'edited';
  role: BlockRole;
  importance: number;
  before: Box | null;
  after: Box | null;
  /** The block's excerpt, from the newer capture if it is there. */
  text: string;
  /** Empty where there is none. For an edit, these are excerpts around the words that differ. */
  oldText: string;
  newText: string;
  /** What was edited, or what an added or removed block holds. Empty for a move. */
  aspects: Aspect[];
}

export interface Comparison {
  /** 0 for the same page, at least 0.01 for any change, about 0.25 for all-new words in the old design, and 1 for nothing in common. */
  score: number;
  /** The most important first. */
  changes: Change[];
}

export interface ContentChoices {
  /** Other pages of the same site. Text that they share with this page is left out. */
  others?: Snapshot[];
  /** Puts the content's pictures in the Markdown. */
  pictures?: boolean;
}

export interface Content {
  title: string;
  text: string;
  markdown: string;
  /** The page type that guided the extraction. */
  genre: string;
  /** Where the content is on the page. Empty from markup. */
  boxes: Box[];
}

/** As the page-type model gave it. */
export interface KnownType {
  name: string;
  probabilities: Record<string, number>;
}

export const AVAILABILITIES = ['InStock', 'OutOfStock', 'PreOrder', 'BackOrder'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

export interface Product {
  name: string | null;
  price: number | null;
  /** An ISO 4217 code, where the page settles it. */
  currency: string | null;
  sku: string | null;
  brand: string | null;
  availability: Availability | null;
}

export interface Post {
  author: string | null;
  published: string | null;
  text: string;
}

/** Each is null or empty where the page lacks it. */
export interface Fields {
  authors: string[];
  /** ISO 8601: a day, or a day and a time. */
  published: string | null;
  modified: string | null;
  /** A BCP 47 tag. */
  language: string | null;
  description: string | null;
  image: string | null;
  /** The main listing. */
  records: PageRecord[];
  /** The address of the listing's or the thread's next page. */
  next: string | null;
  product: Product | null;
  posts: Post[];
}

export type Extraction = Content & Fields;
