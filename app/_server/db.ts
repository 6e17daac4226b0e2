import { connect, type Db } from '@/lib/db';

/** Next loads a module once for screens and once for the API, and they should share one pool. */
const shared = globalThis as { pagekinDb?: Db };

export function database(): Db {
  return (shared.pagekinDb ??= connect());
}
