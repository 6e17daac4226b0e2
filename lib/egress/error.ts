import { UserError } from '@/lib/errors';

export type Fault =
  | 'bad-url'
  | 'refused'
  | 'unknown-host'
  | 'unreachable'
  | 'certificate'
  | 'timeout'
  | 'redirect-loop'
  | 'http-error'
  | 'too-large';

/** Why something could not be fetched. */
export class EgressError extends UserError {
  readonly fault: Fault;
  /** Whether another attempt might succeed. */
  readonly passing: boolean;

  constructor(fault: Fault, message: string, { passing = false, cause }: { passing?: boolean; cause?: unknown } = {}) {
    super(
      fault === 'refused' ? 'forbidden' : fault === 'too-large' ? fault : passing ? 'unavailable' : 'invalid',
      message,
      { cause },
    );
    this.fault = fault;
    this.passing = passing;
  }
}
