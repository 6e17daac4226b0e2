import type { Logger } from 'pino';
import type { AnswerThreads } from '@/lib/answer/threads';
import type { Db, JobKind, NewJob, Tx } from '@/lib/db';
import type { RobotsChecker } from '@/lib/load/robots';
import type { Fetcher, RenderOptions, RenderResult, RenderTarget } from '@/lib/render/types';
import type { ById } from '@/lib/schemas';
import type { Network } from './network';

export interface JobContext {
  db: Db;
  log: Logger;
  network: Network;
  /** A folder for this job alone, which is made when it is first read and removed after the job. */
  readonly scratch: string;
  /** Runs a task in its thread. Like a render, it is stopped once the job is no longer wanted. */
  call<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
  render(target: RenderTarget, request: Omit<RenderOptions, 'signal' | 'urgent'>): Promise<RenderResult>;
  openFetcher(): Promise<Fetcher>;
  checkRobots: RobotsChecker;
  answer: AnswerThreads['answer'];
  /** Aborted once the job is no longer wanted. */
  signal: AbortSignal;
}

/** Asks for the job to be run again later. That costs none of its attempts, and frees its slot meanwhile. */
export interface Postponement<Payload = never> {
  delaySecs: number;
  payload?: Payload;
  lane?: string;
  /** A job to queue as well. When that one ends, this one runs without waiting out the delay. */
  after?: { kind: JobKind; job: NewJob & { key: string } };
}

export interface Job<Payload = unknown> extends JobKind<Payload> {
  /** Runs on the worker's event loop, so it leaves heavy work to tasks. It may run twice, even at the same time. */
  run(context: JobContext, payload: Payload): Promise<Postponement<Payload> | void>;
  /** Tells whoever waits for the job that it will never be done. */
  fail(db: Db, payload: Payload, message: string): Promise<void>;
  /** The jobs of this kind that the data calls for. A backup holds no jobs, so a restore queues these. */
  unfinished(tx: Tx): Promise<NewJob<Payload>[]>;
  /** Asked every few seconds while the job runs. */
  isWanted?(db: Db, payload: Payload): Promise<boolean>;
}

export function defineJob<Payload>(job: Job<Payload>): Job<Payload> {
  return job;
}

/**
 * - `page`: a pool for work on one page, with a time limit.
 * - `index`: the one thread that holds the neighbour indexes. Its tasks must be quick.
 * - `import`: reads and adds rows.
 * - `guess`: the one thread that holds the descriptors of the pages to guess for.
 * - `background`: work on a whole corpus, which yields the processor to everything else.
 */
export type ThreadName = 'page' | 'index' | 'import' | 'guess' | 'background';

/** Work that runs in a thread. Its input and output are plain data. */
export interface Task<Input = unknown, Output = unknown> {
  name: string;
  thread: ThreadName;
  run(db: Db, input: Input): Promise<Output>;
}

const tasks = new Map<string, Task>();

/** A thread loads every job, and so knows every task by its name. */
export function defineTask<Input, Output>(task: Task<Input, Output>): Task<Input, Output> {
  if (tasks.has(task.name)) throw new Error(`Two tasks are named ${task.name}.`);
  tasks.set(task.name, task);
  return task;
}

export function taskNamed(name: string): Task {
  const task = tasks.get(name);
  if (!task) throw new Error(`No task is named ${name}. Is its job listed in lib/jobs/index.ts?`);
  return task;
}

/** The job for one row, which owns it. */
export function jobFor({ id }: ById): NewJob<ById> {
  return { payload: { id }, owner: id };
}
