// When a listed page is tried again.

const RETRY_AFTER_SECS = [2, 10];

/** How often a site may put one page off, or all its pages in a row, before they count as failed. */
export const MAX_WAITS = 8;

/** `tries` counts attempts that ended in a retryable fault, and `waits` those that the site put off. */
export interface Tries {
  tries?: number;
  waits?: number;
}

/** Null when the failure is final. Waiting because a site asked for it uses up no retry. */
export function nextTry(
  { retryable, retryAfterSecs }: { retryable: boolean; retryAfterSecs?: number },
  { tries = 0, waits = 0 }: Tries,
): (Required<Tries> & { delaySecs: number }) | null {
  if (retryAfterSecs !== undefined)
    return waits < MAX_WAITS ? { delaySecs: retryAfterSecs, tries, waits: waits + 1 } : null;
  return retryable && tries < RETRY_AFTER_SECS.length
    ? { delaySecs: RETRY_AFTER_SECS[tries], tries: tries + 1, waits }
    : null;
}
