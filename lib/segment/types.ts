import type { Box } from '@/lib/snapshot';

/** Raised when any method's results change, so that cached ones are not read. */
export const SEGMENT_VERSION = 1;

export const SEGMENTERS = [
  'learned',
  'pagelets',
  'tag-blocks',
  'repetition',
  'regions',
  'vips',
  'block-fusion',
  'block-fusion-smoothed',
  'block-fusion-rules',
  'block-o-matic',
] as const;
export type Segmenter = (typeof SEGMENTERS)[number];

export interface SegmenterInfo {
  title: string;
  family: 'DOM' | 'vision' | 'text' | 'hybrid';
  summary: string;
  /** Whether the method heeds `granularity`. */
  granularity: boolean;
}

export const SEGMENTER_INFO: Record<Segmenter, SegmenterInfo> = {
  learned: {
    title: 'Learned',
    family: 'hybrid',
    summary: 'Scores every element with a model trained on labelled pages, and sets repeated records apart.',
    granularity: true,
  },
  pagelets: {
    title: 'Pagelets',
    family: 'DOM',
    summary: 'Descends the document until no child of an element holds three links.',
    granularity: true,
  },
  'tag-blocks': {
    title: 'Tag blocks',
    family: 'DOM',
    summary: 'Splits at layout tags, as long as each part keeps enough text.',
    granularity: true,
  },
  repetition: {
    title: 'Repetition',
    family: 'DOM',
    summary: 'Finds tag patterns that repeat among siblings, and makes each repeat a block.',
    granularity: false,
  },
  regions: {
    title: 'Regions',
    family: 'vision',
    summary: 'Sorts the page into header, footer, left, right and centre by position.',
    granularity: false,
  },
  vips: {
    title: 'VIPS',
    family: 'vision',
    summary: 'Cuts the page along its visual separators, the heaviest first.',
    granularity: true,
  },
  'block-fusion': {
    title: 'Block Fusion',
    family: 'text',
    summary: 'Fuses neighbouring runs of text whose density of words is alike.',
    granularity: true,
  },
  'block-fusion-smoothed': {
    title: 'Block Fusion, smoothed',
    family: 'text',
    summary: 'Block Fusion that also fuses across a short dip in density.',
    granularity: true,
  },
  'block-fusion-rules': {
    title: 'Block Fusion, rule-based',
    family: 'text',
    summary: 'Block Fusion in which headings, lists and tables always separate, and inline tags never do.',
    granularity: true,
  },
  'block-o-matic': {
    title: 'Block-o-Matic',
    family: 'hybrid',
    summary: 'Opens large elements, and merges small ones that are close and aligned.',
    granularity: true,
  },
};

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
  /** `learned` when omitted. */
  method?: Segmenter;
  /** A whole number from 1 (coarse) to 10 (fine). Omitted, it is the method's default. */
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

export interface Change {
  kind: 'added' | 'removed' | 'moved' | 'edited';
  role: BlockRole;
  importance: number;
  before: Box | null;
  after: Box | null;
  text: string;
}

export interface Comparison {
  /** 0 for the same page, about 0.25 for all-new words in the old design, and 1 for nothing in common. */
  score: number;
  /** The most important first. */
  changes: Change[];
}

export interface Content {
  title: string;
  text: string;
  markdown: string;
  /** The genre that guided the extraction. */
  genre: string;
  /** Where the content is on the page. */
  boxes: Box[];
}
