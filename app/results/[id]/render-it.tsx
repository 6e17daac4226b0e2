'use client';
import type { ReactNode } from 'react';
import { api } from '@/app/_client/api';
import { ActionButton } from '@/app/_ui/forms';
import type { NewPrediction, Prediction } from '@/lib/schemas';

/** An answer never changes, so this asks for a new one. */
export function RenderIt({ request }: { request: NewPrediction }): ReactNode {
  const work = async (): Promise<string> => `/results/${(await api<Prediction>('POST', '/predictions', request)).id}`;
  return (
    <ActionButton work={work} className="primary">
      Render the page
    </ActionButton>
  );
}
