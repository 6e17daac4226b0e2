import type { Logger } from 'pino';
import type { AnswerThreads } from '@/lib/answer/threads';
import { warmingUp } from '@/lib/jobs/capture/neighbours';
import { createRenderer, type Renderer, type RendererOptions } from '@/lib/render';
import type { Threads } from './threads';

const REST_AFTER_MS = 60_000;

/** A worker's browser and warm threads. They hold most of its memory, so it lets them go when it has no use for them. */
export class Equipment {
  private renderer: Promise<Renderer> | null = null;
  private users = 0;
  private restTimer?: NodeJS.Timeout;

  constructor(
    private readonly options: RendererOptions,
    readonly threads: Threads,
    /** A pasted page has threads of its own, so that it never waits behind a list. */
    readonly answerThreads: Record<'interactive' | 'lists', AnswerThreads>,
    private readonly log: Logger,
  ) {}

  async use<T>(work: () => Promise<T>): Promise<T> {
    this.users++;
    clearTimeout(this.restTimer);
    try {
      return await work();
    } finally {
      if (--this.users === 0)
        this.restTimer = setTimeout(() => void this.rest().catch(() => {}), REST_AFTER_MS).unref();
    }
  }

  browser(): Promise<Renderer> {
    this.renderer ??= createRenderer(this.options);
    return this.renderer.catch((error: unknown) => {
      this.renderer = null;
      throw error;
    });
  }

  /** Starts all that a pasted page needs. */
  wake(): Promise<void> {
    return this.use(async () => {
      this.answerThreads.interactive.start();
      await Promise.all([this.browser(), this.threads.call(warmingUp, { indexes: false })]);
      this.threads
        .call(warmingUp, { indexes: true })
        .catch((err: unknown) => this.log.warn({ err }, 'could not load the neighbour indexes'));
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.restTimer);
    await Promise.all([this.rest(), this.threads.close()]);
  }

  private async rest(): Promise<void> {
    const { renderer, threads, answerThreads } = this;
    this.renderer = null;
    await Promise.all([
      renderer?.then((started) => started.close()),
      threads.close(['page', 'index']),
      ...Object.values(answerThreads).map((pool) => pool.close()),
    ]);
  }
}
