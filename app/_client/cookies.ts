const YEAR_SECS = 365 * 24 * 3600;

/** A cookie, so that the server can draw the first screen with it. */
export function remember(name: 'theme' | 'corpus', value: string): void {
  document.cookie = `${name}=${value}; path=/; samesite=lax; max-age=${YEAR_SECS}`;
}
