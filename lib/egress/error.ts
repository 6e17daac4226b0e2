import { UserError, type ErrorKind } from '@/lib/errors';

export type Fault =
  | 'bad-url'
  | 'refused'
  | 'unknown-host'
  | 'unreachable'
  | 'certificate'
  | 'timeout'
  | 'redirect-loop'
  | 'http-error'
  | 'not-a-page'
  | 'too-large';

interface Details {
  retryable?: boolean;
  status?: number;
  retryAfterSecs?: number;
  cause?: unknown;
}

/** Why something could not be fetched. Its `retryAfterSecs` is the server's Retry-After, however long that is. */
export class EgressError extends UserError {
  readonly fault: Fault;
  /** Whether another attempt might succeed. */
  readonly retryable: boolean;
  /** The HTTP status, when the server answered with an error. */
  readonly status: number | undefined;

  constructor(fault: Fault, message: string, { retryable = false, status, retryAfterSecs, cause }: Details = {}) {
    super(kindOf(fault, retryable), message, { cause, retryAfterSecs });
    this.fault = fault;
    this.retryable = retryable;
    this.status = status;
  }
}

function kindOf(fault: Fault, retryable: boolean): ErrorKind {
  if (fault === 'refused') return 'forbidden';
  if (fault === 'too-large') return 'too-large';
  return retryable ? 'unavailable' : 'invalid';
}
