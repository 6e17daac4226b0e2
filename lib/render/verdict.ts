import { faultIn, PAGE_FAULTS, type Snapshot } from '@/lib/snapshot';
import { RenderFailure } from './failure';
import { httpError } from './live/answers';
import type { Loaded } from './measure';

/** What is wrong with a page that did load, if anything. A bot check often comes with an error status. */
export function judge(snapshot: Snapshot, { status, challenged }: Loaded): RenderFailure | null {
  const fault = challenged ? 'blocked' : faultIn(snapshot);
  if (fault !== 'blocked' && status >= 400) return httpError(status);
  return fault && new RenderFailure(fault, PAGE_FAULTS[fault]);
}
