/** What can go wrong for a user, with the HTTP status of each. */
export const ERROR_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'rate-limited': 429,
  unavailable: 503,
  'disk-full': 507,
} as const;

export type ErrorKind = keyof typeof ERROR_STATUS;

export function kindOfStatus(status: number): ErrorKind {
  return (Object.keys(ERROR_STATUS) as ErrorKind[]).find((kind) => ERROR_STATUS[kind] === status) ?? 'unavailable';
}

/** An error whose message is written for the user. Any other error is a bug, and is only logged. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly kind: ErrorKind;
  /** What the library's callers switch on: the kind, or the outcome of a page that was not answered. */
  readonly code: string;
  readonly retryAfterSecs: number | undefined;

  constructor(
    kind: ErrorKind,
    message: string,
    options: { cause?: unknown; code?: string; retryAfterSecs?: number } = {},
  ) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.code = options.code ?? kind;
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

export const DATABASE_AWAY = 'Pagekin cannot reach its database. Try again in a moment.';
