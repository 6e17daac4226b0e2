import type { EgressProxy } from '@/lib/egress';
import { NO_NETWORK } from './flags';
import { orKill, type RunningBrowser } from './launch';

/** A browser context: cookies, storage and a cache of its own. All its traffic goes to its proxy, or nowhere without one. */
export class Context {
  /** Whether an earlier page has been in it. */
  isUsed = false;

  private constructor(
    readonly browser: RunningBrowser,
    readonly id: string,
    readonly proxy: EgressProxy | null,
  ) {}

  /** The proxy is the context's from now on, and closes with it. */
  static async open(browser: RunningBrowser, proxy: EgressProxy | null = null): Promise<Context> {
    const { connection } = browser;
    try {
      const { browserContextId } = await connection.send('Target.createBrowserContext', {
        proxyServer: proxy ? `${proxy.host}:${proxy.port}` : NO_NETWORK,
        proxyBypassList: '<-loopback>',
      });
      await connection.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
      return new Context(browser, browserContextId, proxy);
    } catch (error) {
      await proxy?.close();
      throw error;
    }
  }

  async hasCookies(): Promise<boolean> {
    const { cookies } = await this.browser.connection.send('Storage.getCookies', { browserContextId: this.id });
    return cookies.length > 0;
  }

  async close(): Promise<void> {
    const { browser, id } = this;
    await orKill(browser, browser.connection.send('Target.disposeBrowserContext', { browserContextId: id }));
    // Not before its tabs are gone, or something else could take the port that they still talk to.
    await this.proxy?.close();
  }
}
