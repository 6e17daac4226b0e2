import { DATABASE_AWAY, isUserError, messageOf, UserError } from '@/lib/errors';
import { diskFull, fullDataDirectory } from './disk';

/** Node's codes, Prisma's, and those that Postgres sends as it stops or starts. */
const CONNECTION_LOST =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|P1001|P1002|P1008|P1017|57P0[123]|08\w{3})$/;
/** The driver gives these no code. */
const CONNECTION_LOST_MESSAGE =
  /Connection terminated|connection error and is not queryable|connect ENOENT|Can't reach database|Server has closed the connection/;
const POSTGRES_DISK_FULL = '53100';

/** Puts a full disk or a lost database in words for the user. Any other error is returned as it is. */
export function explainFault(error: unknown): unknown {
  if (isUserError(error)) return error;
  const codes = codesOf(error);
  if (codes.includes(POSTGRES_DISK_FULL)) return diskFull('The database’s disk', error);
  if (codes.includes('ENOSPC') || codes.includes('EDQUOT')) return diskFull('The disk', error);
  if (!codes.some((code) => CONNECTION_LOST.test(code)) && !CONNECTION_LOST_MESSAGE.test(messageOf(error)))
    return error;
  const data = fullDataDirectory();
  if (data) return diskFull(`The disk that holds ${data}`, error);
  return new UserError('unavailable', DATABASE_AWAY, {
    cause: error,
    retryAfterSecs: 5,
  });
}

/** Prisma wraps the driver's error in up to three layers, each with a code of its own. */
function codesOf(error: unknown): string[] {
  if (typeof error !== 'object' || error === null) return [];
  const { code, originalCode, cause, meta, driverAdapterError } = error as Record<string, unknown>;
  const own = [code, originalCode].filter((value) => typeof value === 'string');
  return [...own, ...[cause, meta, driverAdapterError].flatMap(codesOf)];
}
