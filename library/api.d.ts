// The types that the package publishes. They import nothing, and index.ts is checked against them.

export type PageTypeName =
  | 'article'
  | 'recipe'
  | 'documentation'
  | 'forum'
  | 'forum_index'
  | 'listing'
  | 'search_results'
  | 'collection'
  | 'product'
  | 'service'
  | 'home'
  | 'about'
  | 'contact'
  | 'legal'
  | 'login'
  | 'signup'
  | 'password_reset'
  | 'job_posting'
  | 'event'
  | 'profile'
  | 'error'
  | 'pricing'
  | 'faq'
  | 'cart'
  | 'checkout'
  | 'classified'
  | 'paper'
  | 'course'
  | 'other';

export type ErrorKind = 'not-found' | 'server' | 'denied' | 'bot-check' | 'consent' | 'maintenance' | 'parked';

export interface PageType {
  /** The best guess, even when unsure. */
  name: PageTypeName;
  /** Null unless the type is `error`. */
  kind: ErrorKind | null;
  confidence: number;
  unsure: boolean;
  /** By the name of each page type, likeliest first. */
  probabilities: Record<string, number>;
}

export interface Answer {
  pageType: PageType;
  /** One of the model's categories or, with no model, the page type. It is the best guess, even when unsure. */
  category: string;
  confidence: number;
  unsure: boolean;
  unsureReason: string | null;
  /** It is unsure because the page seems to belong to none of the categories. */
  noneOfThese: boolean;
  /** By category. */
  probabilities: Record<string, number>;
  /** The id of the model that named the category. */
  model: string;
  /** False where only the markup was read. */
  rendered: boolean;
  /** What you should know of the page, such as `built-by-script`. */
  notes: string[];
}

/** What `loadModel` gives. */
export interface Model {
  readonly corpus: string;
  readonly method: string;
  readonly categories: readonly string[];
  /** Whether `classifyHtml` can use it. Models of the methods `paper` and `layout` need a rendered page. */
  readonly readsMarkup: boolean;
}

/**
 * The `code` of the error that a call is rejected with. The first three are walls, which stand in a page's place. A page
 * over 50 MiB, or one that takes over 45 seconds, is `too-large`. `conflict` is a model file of another version's.
 */
export type ErrorCode = 'blocked' | 'blank' | 'http-error' | 'too-large' | 'invalid' | 'not-found' | 'conflict';

export interface PageOptions {
  /** Answer a bot check, a blank page or an error page too, with the note `kept-anyway`. */
  keepAnyway?: boolean;
}

export interface ClassifyOptions extends PageOptions {
  model?: Model;
  /** Merges categories in the answer, as in `collection=listing,*=other`. With no model, it may name page types. */
  map?: string;
}

export interface HtmlOptions extends ClassifyOptions, Source {}

export interface Source {
  /** The page's address, which makes the answer better. Nothing is fetched. */
  url?: string | URL;
  /** The Content-Type header that came with the bytes. */
  contentType?: string;
}

/** A page of Puppeteer or Playwright, in Chrome or Chromium. */
export type OpenPage = { url(): string } & (
  { createCDPSession(): Promise<unknown> } | { context(): { newCDPSession(page: never): Promise<unknown> } }
);

/** In CSS pixels, from the top left of the page. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Block extends Box {
  role: 'header' | 'navigation' | 'main' | 'sidebar' | 'footer' | 'list' | 'form' | 'advert' | 'other';
  /** An index in the same list. */
  parent: number | null;
  /** From 0 to 1. */
  importance: number;
  /** Whether it is one of several repeats, such as products or posts. */
  record: boolean;
  /** A short excerpt. */
  text: string;
}

export interface SegmentOptions extends PageOptions {
  /** A segmenter that `pagekin segment --help` lists. */
  method?: string;
  /** A whole number from 1 (coarse) to 10 (fine). */
  granularity?: number;
}

export interface Product {
  name: string | null;
  price: number | null;
  /** An ISO 4217 code, where the page settles it. */
  currency: string | null;
  sku: string | null;
  brand: string | null;
  availability: 'InStock' | 'OutOfStock' | 'PreOrder' | 'BackOrder' | null;
}

export interface Post {
  author: string | null;
  published: string | null;
  text: string;
}

/** A field that the page lacks is null or empty. */
export interface Content<RecordBox = Box> {
  pageType: PageType;
  /** False where only the markup was read. */
  rendered: boolean;
  title: string;
  text: string;
  markdown: string;
  /** The name of the page type. */
  genre: string;
  /** Where the content is on the page. Empty from markup. */
  boxes: Box[];
  /** What you should know of the page, such as `paywalled`. */
  notes: string[];
  authors: string[];
  /** ISO 8601: a day, or a day and a time. */
  published: string | null;
  modified: string | null;
  /** A BCP 47 tag. */
  language: string | null;
  description: string | null;
  image: string | null;
  /** The main listing. */
  records: PageRecord<RecordBox>[];
  /** The address of the listing's or the thread's next page. */
  next: string | null;
  product: Product | null;
  /** A thread's posts. */
  posts: Post[];
}

/** One item of a listing. A field that it lacks is null. */
export interface PageRecord<RecordBox = Box> {
  title: string | null;
  url: string | null;
  image: string | null;
  /** The current one, as the page writes it. */
  price: string | null;
  /** The price as a number. It is 0 for an item that the page calls free. */
  amount: number | null;
  /** An ISO 4217 code, where the page settles it. */
  currency: string | null;
  /** YYYY-MM-DD where the day is certain, and otherwise as the page writes it. */
  date: string | null;
  text: string;
  /** Null from markup. */
  box: RecordBox;
}

export interface ContentOptions extends PageOptions {
  /** Puts the content's pictures and their `alt` text in the Markdown. */
  pictures?: boolean;
}

/** Gives the type, the main content and the fields of HTML, with no browser. */
export function extractHtml(html: string | Uint8Array, options?: ContentOptions & Source): Promise<Content<null>>;

/** Classifies HTML with no browser. */
export function classifyHtml(html: string | Uint8Array, options?: HtmlOptions): Promise<Answer>;

/** Classifies a page as it stands. Like the next three, it changes nothing, and reads past a dialog that covers the page. */
export function classifyPage(page: OpenPage, options?: ClassifyOptions): Promise<Answer>;

export function segmentPage(page: OpenPage, options?: SegmentOptions): Promise<Block[]>;

export function extractContent(page: OpenPage, options?: ContentOptions): Promise<Content>;

/** The page's main listing as a table. Empty if it has none. */
export function extractRecords(page: OpenPage, options?: PageOptions): Promise<PageRecord[]>;

/** Reads a file that `pagekin model export` wrote, by its path or from its bytes. */
export function loadModel(file: string | URL | Uint8Array): Promise<Model>;
