import type { Exchange } from './exchange';

/** Every way a render can end without a usable snapshot, with a short label for lists. */
export const FAILURES = {
  'bad-url': 'Not a web address',
  refused: 'Private address',
  robots: 'Forbidden by robots.txt',
  'unknown-host': 'Unknown host',
  unreachable: 'Could not connect',
  certificate: 'Bad certificate',
  timeout: 'Timed out',
  'redirect-loop': 'Too many redirects',
  'rate-limited': 'Rate limited',
  'http-error': 'HTTP error',
  blocked: 'Bot check',
  blank: 'Blank page',
  'not-a-page': 'Not a web page',
  'bad-file': 'Unreadable file',
  'too-large': 'Too large',
  crashed: 'Crashed the browser',
  cancelled: 'Cancelled',
  error: 'Internal error',
  'not-followed': 'Redirect not followed',
  'sign-in': 'Wants a sign-in',
} as const;

export type Failure = keyof typeof FAILURES;
export type Outcome = 'ok' | Failure;

export interface Failed {
  outcome: Failure;
  /** For the user: the cause, and what to do about it. Never holds credentials. */
  message: string;
  /** Whether the fault may pass, so that another attempt is worth making. */
  retryable: boolean;
  /** With `rate-limited`: how long the site asked us to wait. */
  retryAfterSecs?: number;
  finalUrl?: string;
  httpStatus?: number;
  exchange?: Exchange;
}

/** The page did load, so a user who knows better may keep it anyway. */
export const KEEPABLE_FAILURES: readonly Failure[] = ['http-error', 'blocked', 'blank', 'sign-in'];

/** What a user should know about a good capture. */
export const NOTES = {
  'consent-removed': 'A consent dialog was removed.',
  'scroller-expanded': 'The page scrolls inside a panel, which was measured whole.',
  'height-cut': 'The page is longer than the height limit, and was cut there.',
  'nodes-cut': 'The page has more elements than the limit, and was cut there.',
  'screenshot-cut': 'The screenshot shows only the top of the page.',
  'styles-missing': 'Some style sheets are missing, so the page may not look as it did live.',
  unsettled: 'The page was still changing when it was measured.',
  'kept-anyway': 'The page looked like an error, a bot check or a sign-in page, and was kept on request.',
  'redirected-to-login': 'The address redirected to a sign-in page, so this may not be the page that was asked for.',
  'built-by-script': 'Scripts seem to build the page, and its markup alone says little. Render it for a better answer.',
  'dialog-removed': 'A dialog that lay over the page was removed.',
  'rows-missing': 'The page keeps only the rows that are on screen, so most of its list is missing.',
  'file-cut': 'The archive holds only the start of this page.',
  paywalled: 'The page shows only the start of its text, and asks for a subscription or a sign-in for the rest.',
  'first-page-only': 'The file holds more pages, and this is its first. To get them all, give it as a list.',
} as const;

export type Note = keyof typeof NOTES;
