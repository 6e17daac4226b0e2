import { createHash, randomBytes } from 'node:crypto';
import { now } from './clock';

const STEPS_PER_MS = 1000;
let lastTick = 0;

/** Unique, and sorted by when it was made, so that an id serves as a paging cursor. */
export function newId(): string {
  lastTick = Math.max(lastTick + 1, now().getTime() * STEPS_PER_MS);
  return lastTick.toString(36).padStart(11, '0') + randomBytes(4).toString('hex');
}

/** A short stand-in for text of any length, which an index can hold. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
