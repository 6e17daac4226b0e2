import { setTimeout as sleep } from 'node:timers/promises';

/** So that neither a slow page nor a stream of them stops an import. */
const LONGEST_WAIT_MS = 2000;

/** A pasted URL has a slot of its own, but shares the processor. So bulk pages do not start while one renders. */
export class RightOfWay {
  private readonly urgent = new Set<Promise<unknown>>();

  /** How many pasted URLs are under way. */
  get pasted(): number {
    return this.urgent.size;
  }

  async take(work: Promise<void>): Promise<void> {
    this.urgent.add(work);
    await work.finally(() => this.urgent.delete(work));
  }

  async give(): Promise<void> {
    if (this.urgent.size > 0) await Promise.race([Promise.allSettled(this.urgent), sleep(LONGEST_WAIT_MS)]);
  }
}
