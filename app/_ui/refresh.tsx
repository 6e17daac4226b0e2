'use client';
import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';

/** Reads the screen afresh for as long as it is shown, one reading at a time. */
export function Refresh({ everyMs }: { everyMs: number }): null {
  const router = useRouter();
  const [reading, startTransition] = useTransition();
  useEffect(() => {
    if (reading) return;
    const timer = setInterval(() => document.hidden || startTransition(() => router.refresh()), everyMs);
    return () => clearInterval(timer);
  }, [router, reading, everyMs]);
  return null;
}
