import type { CDPSession } from 'puppeteer';
import { SCREENS, type Device } from '@/lib/render-request';
import { VIEWPORT, type Snapshot } from '@/lib/snapshot';
import type { Context } from './browser/context';
import { isShell } from './browser/flags';
import type { RunningBrowser } from './browser/launch';
import { callSource } from './in-page/call';

/**
 * Pages are laid out in the full viewport, but nobody watches them load, so next to nothing is drawn until the
 * screenshot. Only for the shell: in a full browser the toolbar would fill the window, and no frame be drawn.
 */
const TINY_WINDOW = { width: 16, height: 16 };

/**
 * A page that is alone in its browser context, driven over the DevTools protocol. Puppeteer's Page would
 * also report every script context, log line and request, which costs time and is of no use here.
 */
export class Tab {
  readonly browser: RunningBrowser;
  private world: Promise<number> | null = null;

  private constructor(
    readonly session: CDPSession,
    /** Also the id of the top frame. */
    readonly id: string,
    readonly context: Context,
    readonly isMobile: boolean,
  ) {
    this.browser = context.browser;
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === id) this.world = null;
    });
    session.on('Page.javascriptDialogOpening', ({ type }) => {
      session.send('Page.handleJavaScriptDialog', { accept: type === 'beforeunload' }).catch(() => undefined);
    });
  }

  static async open(context: Context, device: Device = 'desktop'): Promise<Tab> {
    const { browser, id: browserContextId } = context;
    const { connection } = browser;
    const [screen, mobile] = [SCREENS[device], device === 'mobile'];
    // A phone scales a wide page down to its window, so that must have its true size.
    const tiny = isShell(browser.path) && !mobile;
    const { targetId } = await connection.send('Target.createTarget', {
      url: 'about:blank',
      browserContextId,
      ...(tiny ? TINY_WINDOW : screen),
    });
    const { targetInfo } = await connection.send('Target.getTargetInfo', { targetId });
    const session = await connection.createSession(targetInfo);
    const tab = new Tab(session, targetId, context, mobile);
    await Promise.all([
      // Chromium takes an origin that it cannot parse for all origins. The HTTP cache is no part of this.
      context.isUsed && session.send('Storage.clearDataForOrigin', { origin: '*', storageTypes: 'all' }),
      session.send('Page.enable'),
      session.send('Emulation.setDeviceMetricsOverride', {
        ...screen,
        screenWidth: screen.width,
        screenHeight: screen.height,
        deviceScaleFactor: 1,
        mobile,
        dontSetVisibleSize: tiny,
      }),
      mobile && session.send('Emulation.setTouchEmulationEnabled', { enabled: true }),
    ]);
    return tab;
  }

  /** Calls a self-contained function in an isolated world, where the page's scripts cannot have changed anything. */
  async run<Args extends unknown[], Result>(
    action: (...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    this.world ??= this.session
      .send('Page.createIsolatedWorld', { frameId: this.id })
      .then(({ executionContextId }) => executionContextId);
    const { result, exceptionDetails } = await this.session.send('Runtime.evaluate', {
      expression: callSource(action, ...args),
      contextId: await this.world,
      returnByValue: true,
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value as Awaited<Result>;
  }

  /** A phone lays out a page that has no viewport tag as wide as a small desktop. */
  async viewport(): Promise<Snapshot['viewport']> {
    if (!this.isMobile) return VIEWPORT;
    const { cssLayoutViewport } = await this.session.send('Page.getLayoutMetrics');
    return { width: cssLayoutViewport.clientWidth, height: cssLayoutViewport.clientHeight };
  }

  /** Turns on `Network` events. Bodies are never read, so none are kept. */
  async watchNetwork(): Promise<void> {
    await this.session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 });
  }

  /** The page's last words, such as a handler of `pagehide`, could reach the next page's storage, so it gets none. */
  async close(): Promise<unknown> {
    await this.session.send('Emulation.setScriptExecutionDisabled', { value: true });
    return this.browser.connection.send('Target.closeTarget', { targetId: this.id });
  }
}
