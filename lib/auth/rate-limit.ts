import { UserError } from '@/lib/errors';

const WINDOW_MS = 60_000;

/** Where the web server puts the address that a request came from, whatever the request itself says. */
export const CLIENT_HEADER = 'x-pagekin-client';

/** Counts what each key does within a minute, in this process. */
export class RateLimit {
  private readonly windows = new Map<string, { endsAt: number; count: number }>();

  constructor(
    private readonly perMinute: number,
    /** What is counted, in the plural. */
    private readonly what: string,
  ) {}

  take(key: string, now: number = Date.now()): void {
    // A map keeps the order of insertion, which is the order in which the windows end.
    for (const [oldKey, { endsAt }] of this.windows) {
      if (endsAt > now) break;
      this.windows.delete(oldKey);
    }
    const window = this.windows.get(key) ?? { endsAt: now + WINDOW_MS, count: 0 };
    this.windows.set(key, window);
    if (++window.count <= this.perMinute) return;
    const retryAfterSecs = Math.ceil((window.endsAt - now) / 1000);
    const message = `The limit is ${this.perMinute} ${this.what} a minute. Try again in ${retryAfterSecs} s.`;
    throw new UserError('rate-limited', message, { retryAfterSecs });
  }
}
