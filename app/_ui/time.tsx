'use client';
import { useSyncExternalStore, type ReactNode } from 'react';

const never = (): (() => void) => () => {};

/** In the reader's own zone, which the server cannot know, and so at first in UTC. */
export function Time({ at, dayOnly }: { at: string; dayOnly?: boolean }): ReactNode {
  const timeZone = useSyncExternalStore(
    never,
    () => (dayOnly ? 'UTC' : undefined),
    () => 'UTC',
  );
  const text = new Date(at).toLocaleString('en-GB', {
    dateStyle: 'medium',
    timeStyle: dayOnly ? undefined : 'short',
    timeZone,
  });
  return (
    <time dateTime={at} className="whitespace-nowrap" suppressHydrationWarning>
      {text}
    </time>
  );
}
