import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Piscina } from 'piscina';
import { messageOf } from '@/lib/errors';
import { ROOM_FOR_A_PAGE } from '@/lib/memory';
import { settings } from '@/lib/settings';
import type { Failed } from '@/lib/snapshot';
import { answerInTime } from './in-time';
import type { Answered, LoadedPage, Wanted } from './types';

const IDLE_MS = 60_000;
/** A command's first pages take less time than starting a thread. */
const PAGES_BEFORE_THREADS = 4;

/** How many pages a caller should have under way, to keep every core busy and memory level. */
export const PAGES_AHEAD = 4 * availableParallelism();

export type AnswerTask = [LoadedPage, Wanted];

/**
 * Answers pages on every core. Threads start when there is work for them. A `warm` one stays once started, for
 * pages that a person waits for. A `command` answers its first few pages on its own thread.
 */
export class AnswerThreads {
  private pool: Piscina<AnswerTask, Answered | Failed> | undefined;
  private ownPages: number;

  constructor(private readonly kind?: 'warm' | 'command') {
    this.ownPages = kind === 'command' ? PAGES_BEFORE_THREADS : 0;
  }

  start(): Piscina<AnswerTask, Answered | Failed> {
    const warm = this.kind === 'warm';
    return (this.pool ??= new Piscina({
      filename: path.join(settings().root, 'dist', 'answer-thread.js'),
      workerData: { warm },
      minThreads: warm ? 1 : 0,
      maxThreads: warm ? 2 : availableParallelism(),
      idleTimeout: IDLE_MS,
      resourceLimits: ROOM_FOR_A_PAGE,
    }));
  }

  /** One page's fault is its own result, so that a run of pages goes on. */
  async answer(page: LoadedPage, wanted: Wanted): Promise<Answered | Failed> {
    try {
      if (this.ownPages-- > 0) return answerInTime(page, wanted);
      if (page.rendered || typeof page.markup === 'string') return await this.start().run([page, wanted]);
      // A view would take the whole of its buffer along.
      const markup = { ...page.markup, bytes: new Uint8Array(page.markup.bytes) };
      return await this.start().run([{ ...page, markup }, wanted], { transferList: [markup.bytes.buffer] });
    } catch (error) {
      return { outcome: 'error', message: `The page could not be read: ${messageOf(error)}`, retryable: false };
    }
  }

  /** A later page starts them again. */
  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.destroy();
  }
}
