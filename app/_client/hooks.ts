'use client';
import { useRouter, useSearchParams } from 'next/navigation';
import { useEffect, useRef, useState, useTransition } from 'react';
import useSWR from 'swr';
import type { Analysed } from '@/lib/schemas';
import { messageOf } from '@/lib/errors';
import { api, Unavailable, withQuery } from './api';
import { tellFailure } from './messages';

export interface Action {
  pending: boolean;
  error: string | null;
  /** Does `work`, goes to the path that it returns if any, and reads the screen afresh. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);
  const keepInSight = useErrorRescue(pending);
  const run: Action['run'] = (work) => {
    setError(null);
    startTransition(async () => {
      let next: unknown;
      try {
        next = await work();
      } catch (cause) {
        setError(messageOf(cause));
        keepInSight(messageOf(cause));
        // Reading the screen would fail too, and take the message and whatever was typed with it.
        if (cause instanceof Unavailable) return;
      }
      startTransition(() => {
        if (typeof next === 'string') router.push(next);
        // Layouts outlive a navigation, and what they show may have changed too.
        router.refresh();
      });
    });
  };
  return { pending, error, run };
}

/**
 * A change is often refused because a colleague removed its row. Reading the screen afresh then removes the
 * control that would show the refusal. In that case, this shows it as a message over the screen.
 */
function useErrorRescue(pending: boolean): (error: string) => void {
  const control = useRef<{ gone: boolean; unread?: string }>({ gone: false });
  useEffect(() => {
    if (!pending) control.current.unread = undefined;
  }, [pending]);
  useEffect(() => {
    const own = control.current;
    own.gone = false;
    return () => {
      own.gone = true;
      if (own.unread) tellFailure(own.unread);
    };
  }, []);
  return (error) => {
    if (control.current.gone) tellFailure(error);
    else control.current.unread = error;
  };
}

/** A value kept in the address, so that every view can be linked to. Setting it asks nothing of the server. */
export function useParam(name: string): [string | undefined, (value: string | undefined) => void] {
  const value = useSearchParams().get(name) ?? undefined;
  const set = (next: string | undefined): void => {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    history.replaceState(null, '', withQuery(location.pathname, { ...query, [name]: next }));
  };
  return [value, set];
}

export interface AnalysisState<T> {
  result: T | null;
  error: string | null;
  /** A newer result is being worked out. */
  stale: boolean;
  /** A worker has not answered for a while. */
  slow: boolean;
  /** Never rejects. */
  refresh(): Promise<unknown>;
}

type Query = Parameters<typeof withQuery>[1];

let visits = 0;

/** Asks a worker's question, and goes on asking until the answer is up to date. A change of `more` alone asks nothing. */
export function useAnalysis<T>(
  path: string | null,
  query: Query = {},
  more: () => Query = () => ({}),
): AnalysisState<T> {
  // A capture never changes. Any other answer holds labels, and one from an earlier visit would show them out of date.
  const [visit] = useState(() => ++visits);
  const key = path && [withQuery(path, query), path.startsWith('/captures/') ? 0 : visit];
  const read = (wait?: number): Promise<Analysed<T>> => api('GET', withQuery(path!, { ...query, ...more(), wait }));
  const { data, error, mutate } = useSWR<Analysed<T>, Error>(key, () => read(2), {
    refreshInterval: (latest) => (latest?.status === 'pending' ? 300 : latest?.status === 'stale' ? 3000 : 0),
    dedupingInterval: 200,
    revalidateOnFocus: false,
    shouldRetryOnError: false,
  });
  return {
    result: data?.result ?? null,
    error: error?.message ?? data?.message ?? null,
    stale: data?.status === 'stale',
    slow: data?.status === 'pending',
    // After the user's own change, this does not wait for a worker: the server drops what they dealt with from the old answer.
    refresh: () => mutate(read(), { revalidate: false, throwOnError: false }),
  };
}

/** Asks again when `value` changes. An analysis that is not up to date is asking already. */
export function useRefreshOn(value: string, { refresh, stale, slow }: AnalysisState<unknown>): void {
  const seen = useRef(value);
  useEffect(() => {
    if (seen.current === value || stale || slow) return;
    seen.current = value;
    void refresh();
  });
}
