import type { CDPSession } from 'puppeteer';
import type { Identity } from './identity';

/** A page's web workers. Their requests, even the end of that for their own script, are reported only to them. */
export class WebWorkers {
  /** For each worker, whether it has yet to answer a question. */
  private readonly owing = new Map<CDPSession, boolean>();
  private identity?: Identity;

  constructor(
    private readonly page: CDPSession,
    watch: (worker: CDPSession) => void,
  ) {
    page.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const worker = page.connection()!.session(sessionId)!;
      // These fail only for a worker that has ended.
      if (targetInfo.type === 'service_worker') {
        // It belongs to no page, and so would go out under the browser's own name.
        worker.send('Network.setUserAgentOverride', this.identity!).catch(() => {});
      } else {
        this.owing.set(worker, false);
        watch(worker);
      }
      worker.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }).catch(() => {});
      worker.send('Runtime.runIfWaitingForDebugger').catch(() => {});
    });
  }

  async attach(identity: Identity): Promise<void> {
    this.identity = identity;
    const filter = [{ type: 'worker' }, { type: 'service_worker' }];
    const options = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter };
    await this.page.send('Target.setAutoAttach', options);
  }

  /** A worker that is computing answers nothing, so each call asks a question, and looks at the last call's. */
  areBusy(): boolean {
    const areBusy = [...this.owing.values()].includes(true);
    for (const [worker, owes] of this.owing) {
      if (owes) continue;
      this.owing.set(worker, true);
      worker.send('Runtime.evaluate', { expression: '0' }).then(
        () => this.owing.set(worker, false),
        () => this.owing.delete(worker),
      );
    }
    return areBusy;
  }
}
