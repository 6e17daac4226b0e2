// A worker's threads borrow its connections, query by query. With their own, it would need several for each core.
import type { MessagePort } from 'node:worker_threads';
import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlDriverAdapter, SqlDriverAdapterFactory, Transaction } from '@prisma/driver-adapter-utils';
import type pg from 'pg';

type Method = 'queryRaw' | 'executeRaw' | 'executeScript' | 'startTransaction' | 'commit' | 'rollback';

interface Request {
  id: number;
  /** The id of the request that started the transaction, or 0 outside one. */
  within: number;
  method: Method;
  argument: unknown;
}

/** An error keeps only its message between threads, and Prisma tells faults apart by their other fields. */
type Reply = { id: number; result: unknown } | { id: number; fault: Record<string, unknown> & { message: string } };

const ROLLBACK = { sql: 'ROLLBACK', args: [], argTypes: [] };

/** Makes a function that serves one thread's queries from the pool. What a stopped thread had begun is rolled back. */
export function lender(pool: pg.Pool): (port: MessagePort) => void {
  const connecting = new PrismaPg(pool).connect();
  return (port) => {
    const open = new Map<number, Transaction>();
    let isClosed = false;

    async function abandon(): Promise<void> {
      for (const [id, transaction] of open) {
        open.delete(id);
        // This fails only where the connection is gone, and the transaction with it.
        await transaction.executeRaw(ROLLBACK).catch(() => {});
        await transaction.rollback();
      }
    }

    async function run({ id, within, method, argument }: Request): Promise<unknown> {
      const target = within ? open.get(within) : await connecting;
      if (!target) throw new Error('The transaction has ended.');
      if (method === 'commit' || method === 'rollback') open.delete(within);
      const result: unknown = await Reflect.apply(Reflect.get(target, method), target, [argument]);
      if (method !== 'startTransaction') return result;
      open.set(id, result as Transaction);
      if (isClosed) await abandon();
      return id;
    }

    port.on('message', (request: Request) => {
      const reply = (answer: Reply): void => port.postMessage(answer);
      run(request).then(
        (result) => reply({ id: request.id, result }),
        ({ name, message, code, cause }) => reply({ id: request.id, fault: { name, message, code, cause } }),
      );
    });
    port.once('close', () => {
      isClosed = true;
      void abandon();
    });
    port.unref();
  };
}

/** The driver adapter of a thread whose queries a `lender` serves at the other end of the port. */
export function borrowedAdapter(port: MessagePort): SqlDriverAdapterFactory {
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  port.on('message', (reply: Reply) => waiting.get(reply.id)!(reply));

  const caller =
    (within: number, method: Method) =>
    async <Result>(argument?: unknown): Promise<Result> => {
      const id = ++lastId;
      port.postMessage({ id, within, method, argument } satisfies Request);
      const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
      waiting.delete(id);
      if ('fault' in reply) throw Object.assign(new Error(), reply.fault);
      return reply.result as Result;
    };
  const about = { provider: 'postgres', adapterName: '@prisma/adapter-pg' } as const;
  const queries = (within: number): Pick<Transaction, 'provider' | 'adapterName' | 'queryRaw' | 'executeRaw'> => ({
    ...about,
    queryRaw: caller(within, 'queryRaw'),
    executeRaw: caller(within, 'executeRaw'),
  });
  const adapter: SqlDriverAdapter = {
    ...queries(0),
    executeScript: caller(0, 'executeScript'),
    getConnectionInfo: () => ({ supportsRelationJoins: true }),
    dispose: async () => port.close(),
    async startTransaction(isolationLevel) {
      const id = await caller(0, 'startTransaction')<number>(isolationLevel);
      const options = { usePhantomQuery: false };
      return { ...queries(id), options, commit: caller(id, 'commit'), rollback: caller(id, 'rollback') };
    },
  };
  return { ...about, connect: async () => adapter };
}
