import type { CDPSession } from 'puppeteer';

/** A page's web workers. Their requests, even the end of that for their own script, are reported only to them. */
export class WebWorkers {
  /** For each worker, whether it has yet to answer a question. */
  private readonly owing = new Map<CDPSession, boolean>();

  constructor(
    private readonly page: CDPSession,
    watch: (worker: CDPSession) => void,
  ) {
    page.on('Target.attachedToTarget', ({ sessionId }) => {
      const worker = page.connection()!.session(sessionId)!;
      this.owing.set(worker, false);
      watch(worker);
      // These fail only for a worker that has ended.
      worker.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }).catch(() => {});
      worker.send('Runtime.runIfWaitingForDebugger').catch(() => {});
    });
  }

  async attach(): Promise<void> {
    const options = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'worker' }] };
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
