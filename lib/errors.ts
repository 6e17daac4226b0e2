/** What went wrong, in terms that map to an HTTP status and an exit code. */
export type ErrorKind =
  'invalid' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'rate-limited' | 'unavailable';

/** An error whose message is written for the user. Any other error is a bug, and is only logged. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly kind: ErrorKind;
  readonly retryAfterSecs: number | undefined;

  constructor(kind: ErrorKind, message: string, options: { cause?: unknown; retryAfterSecs?: number } = {}) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.retryAfterSecs = options.retryAfterSecs;
  }
}

/** Goes by name, since each bundle and thread has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
