import { withoutCredentials } from '@/lib/formats/urls';
import type { Failure } from '@/lib/snapshot';
import type { RenderFailed } from './types';

/** Ends a render from wherever the fault is found. */
export class RenderFailure extends Error {
  readonly result: RenderFailed;

  constructor(outcome: Failure, message: string, details: Partial<Omit<RenderFailed, 'outcome' | 'message'>> = {}) {
    super(message);
    this.result = { outcome, message, retryable: false, ...details };
  }

  /** Records where the page's redirects ended, and with what status. */
  at(url: string, httpStatus?: number): this {
    if (httpStatus) this.result.httpStatus = httpStatus;
    if (url) this.result.finalUrl = withoutCredentials(url);
    return this;
  }
}
