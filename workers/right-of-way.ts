import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';

/** So that neither a slow page nor a stream of them stops an import. */
const LONGEST_WAIT_MS = 2000;

/** A pasted URL has a slot of its own, but shares the processor. So bulk pages do not start while one renders. */
export class RightOfWay {
  private readonly pasted = new Set<Promise<unknown>>();
  private readonly bulk: LimitFunction;

  constructor(bulkSlots: number) {
    this.bulk = pLimit(bulkSlots);
  }

  /** `isAlone` says whether the pages that are already open should yield to this one. Pasted pages never yield to each other. */
  async take<T>(render: (isAlone: boolean) => Promise<T>): Promise<T> {
    const work = render(this.pasted.size === 0);
    this.pasted.add(work);
    return work.finally(() => this.pasted.delete(work));
  }

  /** Waits for one of the browser's slots for bulk pages, and gives the function that frees it. */
  bulkSlot(): Promise<() => void> {
    return new Promise((grant) => void this.bulk(() => new Promise<void>((free) => grant(free))));
  }

  async give(): Promise<void> {
    if (this.pasted.size > 0) await Promise.race([Promise.allSettled(this.pasted), sleep(LONGEST_WAIT_MS)]);
  }
}
