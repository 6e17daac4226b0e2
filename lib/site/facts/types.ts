// What the rules need to know of one capture. It is worked out once and stored, so that a comparison reads no snapshot.
import type { Box } from '@/lib/snapshot';

/** Raise it when facts come out differently, so that stored ones are not read. */
export const FACTS_VERSION = 2;

/** An address is a path where it is on the page's own site, and otherwise a whole URL. */
export interface PageFacts {
  /** That of its snapshot. */
  version: number;
  head: Head;
  passages: Passage[];
  /** The `h1`s that show, or that screen readers get. */
  headings: Placed[];
  prices: Price[];
  links: Link[];
  controls: Control[];
  forms: Form[];
  pictures: Picture[];
  /** The addresses of its scripts, style sheets and frames. */
  sources: string[];
  listing: Listing;
  layout: Layout;
  design: Design;
  /** The selectors of `--ignore` that matched something. */
  ignored: string[];
}

export interface Placed {
  text: string;
  /** Null where it does not show. */
  box: Box | null;
}

export interface Head {
  description: string;
  /** The meta tags that speak to search engines. */
  robots: string[];
  /** A whole URL. */
  canonical: string | null;
  languages: string[];
  /** The types of schema.org that it declares. */
  structuredData: string[];
  hasBrokenJson: boolean;
}

/**
 * - `folded`: one click away, in a tab, an accordion or a carousel.
 * - `spare`: hidden beside its like, as a slide is that has no telling name.
 */
export type Visibility = 'shown' | 'folded' | 'spare' | 'hidden';

export interface Passage extends Placed {
  /** Equal for passages with the same words. */
  key: number;
  words: number;
  visibility: Visibility;
  /** It is outside the site's header, menus, sidebars and footer. */
  main: boolean;
  /** Extraction takes it for the main content. */
  kept: boolean;
  linked: boolean;
  heading: boolean;
  /** Equal for what stands at the same place in the same markup. */
  slot: number;
}

export interface Price extends Placed {
  amount: number;
  /** An ISO 4217 code, or else the sign. */
  currency: string;
  /** The words that say what it is the price of. */
  label: string;
  /** It is in a card, a row or a sentence, which may rightly go and take its price along. */
  inItem: boolean;
  passage: number;
}

export interface Link extends Placed {
  /** Empty for a link that leads nowhere. */
  address: string;
  main: boolean;
  /** It leads to a neighbour in a series, which changes as the series grows. */
  paging: boolean;
}

export interface Control extends Placed {
  state: 'usable' | 'hidden' | 'disabled';
  /** Where its link or its form leads. */
  address: string;
  /** The index of its form, or -1. */
  form: number;
  submits: boolean;
  main: boolean;
  slot: number;
}

export interface Form {
  kind: 'sign-in form' | 'contact form' | 'search form' | 'sign-up form' | 'form';
  /** How many fields it has, and how many of them can be filled in. */
  fields: number;
  usable: number;
  address: string;
  main: boolean;
  box: Box | null;
}

export interface Picture extends Placed {
  /** Empty for a picture that names no file. */
  address: string;
  kind: 'picture' | 'background' | 'embed' | 'drawing';
  /** It is in the content, and is no icon. */
  main: boolean;
}

export interface Listing {
  /** The titles of the main listing's records. */
  titles: string[];
  /** The size of the largest set of like items in the content, whatever the page's type. */
  items: number;
  hasNextPage: boolean;
  box: Box | null;
}

/** Text that cannot be read, by its first words. */
export interface Obscured extends Placed {
  chars: number;
  /** It is a heading, a price or a button. */
  key: boolean;
}

export interface Layout {
  /** How wide the page is laid out, with any text that is cut off at its side. */
  width: number;
  widest: Box | null;
  covered: Obscured[];
  faint: Obscured[];
}

export interface Design {
  /** Type and colours: first what every snapshot holds, and then what those of version 1 lack. */
  styles: [string, string][];
  /** For each run of text: a hash of it, its index in `styles`, its length, and the left edge of the box that it flows in. */
  runs: [number, number, number, number][];
}
