import { connect, type Db } from '@/lib/db';

let db: Db | undefined;

/** Screens and the API each get a copy of this module. They cannot share a client: it knows only its own copy's `Prisma.raw`. */
export function database(): Db {
  return (db ??= connect());
}
