/** What a site answered while one page was rendered, beyond the page itself. No URL here holds credentials. */
export interface Exchange {
  /** The addresses that led on to another, in order. The status is 200 where the page itself did so. */
  redirects: { url: string; status: number }[];
  /** Those of `KEPT_HEADERS` that the last answer had. Repeats are on lines of their own. */
  headers: Partial<Record<(typeof KEPT_HEADERS)[number], string>>;
  failures: FailedResource[];
  /** Lazy pictures that the browser had no cause to ask for. */
  unloaded: string[];
}

export const KEPT_HEADERS = ['x-robots-tag', 'link'] as const;

export interface FailedResource {
  url: string;
  kind: 'picture' | 'style sheet' | 'script' | 'font' | 'frame' | 'video' | 'request';
  /**
   * An HTTP status, or: `unreachable` if its host gave no answer, `blocked` if the browser would not use it, as with
   * mixed content, and `wrong-type` if the answer was something else, such as a web page.
   */
  fault: number | 'unreachable' | 'blocked' | 'wrong-type';
}
