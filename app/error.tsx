'use client';
import type { ReactNode } from 'react';
import { Empty } from './_ui/layout';

export default function Failed(): ReactNode {
  return (
    <Empty
      title="This screen could not be shown"
      actions={
        <button className="button" onClick={() => location.reload()}>
          Try again
        </button>
      }
    >
      Pagekin or its database may be restarting. If it happens again, the server’s log says why, and{' '}
      <code>npx pagekin doctor</code> checks the set-up.
    </Empty>
  );
}
