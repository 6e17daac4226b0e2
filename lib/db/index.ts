export * from './client';
export { Prisma } from './generated/client';
export type * as Rows from './generated/client';
export * from './ids';
export * from './queue';
export * from './values';
