import type { Logger } from 'pino';
import type { Db } from '@/lib/db';
import type { Renderer } from '@/lib/render';
import type { Guard } from './network';
import type { RightOfWay } from './right-of-way';
import type { Threads } from './threads';

/** What job handlers work with. */
export interface Context {
  db: Db;
  log: Logger;
  guard: Guard;
  rightOfWay: RightOfWay;
  quick: Threads;
  slow: Threads;
  /** Starts the browser on first use. */
  render: Renderer['render'];
}
