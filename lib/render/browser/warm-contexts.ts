import type { Context } from './context';
import { orKill, type RunningBrowser } from './launch';

const LONGEST_WAIT_MS = 5000;

/** Contexts that wait for another page of their site, which then finds its connections open and its files cached. */
export class WarmContexts {
  /** The oldest comes first. */
  private readonly waiting = new Map<Context, { key: string; timer: NodeJS.Timeout }>();

  constructor(private readonly most: number) {}

  async keep(context: Context, key: string): Promise<void> {
    this.waiting.set(context, { key, timer: setTimeout(() => void this.drop(context), LONGEST_WAIT_MS) });
    if (this.waiting.size > this.most) await this.drop([...this.waiting.keys()][0]);
  }

  async take(browser: RunningBrowser, key: string): Promise<Context | null> {
    const [context] = [...this.waiting].find(([one, kept]) => kept.key === key && one.browser === browser) ?? [];
    if (!context) return null;
    this.forget(context);
    // What it has cached may have been fetched with a cookie.
    if ((await orKill(browser, context.hasCookies())) !== false) return context.close().then(() => null);
    context.proxy!.startOver();
    context.isUsed = true;
    return context;
  }

  async close(): Promise<void> {
    await Promise.all([...this.waiting.keys()].map((context) => this.drop(context)));
  }

  private drop(context: Context): Promise<void> {
    this.forget(context);
    return context.close();
  }

  private forget(context: Context): void {
    clearTimeout(this.waiting.get(context)!.timer);
    this.waiting.delete(context);
  }
}
