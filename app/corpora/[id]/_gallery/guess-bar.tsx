'use client';
import type { ReactNode } from 'react';
import { withQuery } from '@/app/_client/api';
import { acceptWithUndo } from '@/app/_client/labels';
import { ActionButton } from '@/app/_ui/forms';
import { Link } from '@/app/_ui/link';
import { Spinner } from '@/app/_ui/status';
import { counted, number } from '@/lib/quantities';
import type { Guesses } from '@/lib/schemas';
import type { Filter } from './filters';

interface Props {
  corpusId: string;
  guesses: Guesses;
  isStale: boolean;
  filter: Filter;
  /** The sure guesses among the pages that the filter selects. Zero for a viewer. */
  acceptable: number;
}

const ORDERS = { newest: 'Newest', 'least-sure': 'Least sure', surest: 'Surest' };

export function GuessBar({ corpusId, guesses, isStale, filter, acceptable }: Props): ReactNode {
  const { model, sure, unsure, noneOfThese } = guesses;
  const { site, pageType, search, guess, sort = 'newest' } = filter;
  return (
    <section aria-label="Guesses" className="card flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2">
      <p role="status" className="flex min-w-0 flex-1 basis-60 items-center gap-2">
        {isStale && <Spinner />}
        {isStale
          ? 'Guessing again, from the latest labels…'
          : `The model is sure of ${number(sure)} of ${counted(sure + unsure + noneOfThese, 'unlabelled page')}.`}
      </p>
      {!filter.category && (
        <nav aria-label="Order" className="flex gap-0.5 text-xs">
          {Object.entries(ORDERS).map(([order, text]) => (
            <Link
              key={order}
              href={withQuery(`/corpora/${corpusId}`, { ...filter, sort: order === 'newest' ? null : order })}
              aria-current={order === sort || undefined}
              className="rounded-lg px-2 py-1.5 text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink"
            >
              {text}
            </Link>
          ))}
        </nav>
      )}
      {acceptable > 0 && !isStale && (
        <ActionButton work={() => acceptWithUndo(corpusId, { model: model!, site, pageType, search, guess })}>
          Accept {counted(acceptable, 'sure guess', 'sure guesses')}
        </ActionButton>
      )}
    </section>
  );
}
