import { inspect } from 'node:util';
import { explainFault } from '@/lib/db/faults';
import { isUserError, type ErrorKind } from '@/lib/errors';
import { note } from '../output';
import { optimiseOnlyHotWasm } from '../wasm';

/** What a supervised process tells its supervisor: that it is ready, or why it cannot go on. */
export type ChildMessage = { ready: true; port?: number } | { ready: false; problem: string; kind: ErrorKind };

export interface Running {
  port?: number;
  stop(): Promise<void>;
}

/** Runs a supervised process until it is told to stop, or its supervisor dies. */
export async function runChild(start: () => Promise<Running>): Promise<void> {
  optimiseOnlyHotWasm();
  // Ctrl-C reaches the whole group. The supervisor passes it on, in the right order.
  process.on('SIGINT', () => {});
  process.on('disconnect', () => process.exit(1));
  const running = await start().catch(die);
  process.once('SIGTERM', () => {
    process.on('SIGTERM', () => {});
    running.stop().then(() => process.exit(0), die);
  });
  process.send?.({ ready: true, port: running.port } satisfies ChildMessage);
}

export function die(thrown: unknown): Promise<never> {
  const error = explainFault(thrown);
  if (isUserError(error) && process.send) {
    process.send({ ready: false, problem: error.message, kind: error.kind } satisfies ChildMessage, () =>
      process.exit(1),
    );
    return new Promise(() => {});
  }
  note(inspect(error));
  process.exit(1);
}
