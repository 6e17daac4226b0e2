import type { ReactNode } from 'react';
import type { Choice } from '@/app/_client/labels';
import { Tag } from '@/app/_ui/category';
import { Notice } from '@/app/_ui/status';
import { candidatesAmong } from '@/lib/formats/candidates';
import { likelihood } from '@/lib/quantities';
import type { ReviewItem } from '@/lib/schemas';
import type { ReviewQueue } from './use-queue';

export function Suggestion({
  suggestion,
  none,
  decide,
}: Pick<ReviewItem, 'suggestion'> & { none: Choice } & Pick<ReviewQueue, 'decide'>): ReactNode {
  if (!suggestion)
    return <Notice>Suggestions begin once two categories have pages, or when you choose page types below.</Notice>;
  const { category, confidence, unsure, noneOfThese, runnersUp, fromPageType } = suggestion;
  const offered = noneOfThese ? none : category;
  if (!unsure || noneOfThese)
    return (
      <button
        className="button h-12 justify-between border-accent bg-accent/10 text-base"
        onClick={() => decide(offered)}
      >
        <Tag category={offered} />
        <span className="flex items-center gap-2 text-xs font-normal text-muted">
          {fromPageType ? 'by page type' : 'suggested'}
          {!noneOfThese && `, ${likelihood(confidence)}`} <kbd>Enter</kbd>
        </span>
      </button>
    );
  return (
    <div role="group" aria-label="Candidates" className="flex flex-col gap-1.5">
      <p className="font-medium">Not sure. It may be:</p>
      {candidatesAmong([suggestion, ...runnersUp], (guess) => guess.confidence).map((guess, index) => (
        <button key={guess.category.id} className="button justify-between" onClick={() => decide(guess.category)}>
          <Tag category={guess.category} />
          <span className="flex items-center gap-2 text-xs font-normal text-muted">
            {index === 0 && <kbd>Enter</kbd>} {likelihood(guess.confidence)}
          </span>
        </button>
      ))}
    </div>
  );
}
