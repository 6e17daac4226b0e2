import type { ReactNode } from 'react';
import type { Capture } from '@/lib/schemas';
import { FAILURES, KEEPABLE_FAILURES, type Failure } from '@/lib/snapshot/outcome';
import { withQuery } from '../_client/api';
import { ApiButton } from '../_ui/forms';
import { Empty } from '../_ui/layout';
import { Link } from '../_ui/link';
import { FailureMessage } from './failure-message';

/** The address or file itself is the trouble, so another try would end the same way. */
const NO_USE_RETRYING: Failure[] = ['bad-url', 'not-a-page', 'bad-file', 'too-large', 'not-followed'];
/** There is no web page to save, or no site stood in the way. */
const NO_USE_UPLOADING: Failure[] = ['bad-url', 'not-a-page', 'cancelled', 'not-followed'];

/** A capture that failed, with the next steps that can work. `uploadAt` is where a saved copy can be given instead. */
export function CaptureFailure({
  capture,
  mayRetry,
  uploadAt,
}: {
  capture: Capture;
  mayRetry: boolean;
  uploadAt: string;
}): ReactNode {
  const outcome = capture.status as Failure;
  const path = `/captures/${capture.id}/retry`;
  // A saved page is rendered from the same bytes each time, so only a fault on our side can pass.
  const canRetry = capture.saved
    ? ['timeout', 'crashed', 'cancelled', 'error'].includes(outcome)
    : !NO_USE_RETRYING.includes(outcome);
  const actions = [
    canRetry && (
      <ApiButton key="retry" path={path} className="primary">
        Try again
      </ApiButton>
    ),
    KEEPABLE_FAILURES.includes(outcome) && (
      <ApiButton key="keep" path={path} body={{ keepAnyway: true }}>
        Keep the page anyway
      </ApiButton>
    ),
    outcome === 'not-a-page' && /xml|rss|atom/.test(capture.message ?? '') && (
      <Link key="list" href={withQuery('/lists', { url: capture.name })} className="button primary">
        Classify the pages that it lists
      </Link>
    ),
    !NO_USE_UPLOADING.includes(outcome) && (
      <Link key="upload" href={uploadAt} className="button">
        {capture.saved ? 'Upload another copy' : 'Upload a saved copy'}
      </Link>
    ),
  ].filter(Boolean);
  return (
    <div role="alert">
      <Empty title={FAILURES[outcome]} actions={mayRetry && actions.length > 0 && actions}>
        <FailureMessage outcome={outcome} message={capture.message ?? ''} />
      </Empty>
    </div>
  );
}
