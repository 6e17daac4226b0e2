import type { ReactNode } from 'react';
import { NONE } from '@/lib/analyse/types';
import { likelihood } from '@/lib/quantities';
import type { Page } from '@/lib/schemas';

export function Dot({ colour }: { colour?: string | null }): ReactNode {
  return (
    <span
      aria-hidden
      className={`inline-block size-2.5 shrink-0 rounded-full ${colour ? '' : 'border border-dashed border-muted'}`}
      style={{ background: colour ?? undefined }}
    />
  );
}

/** A category in its one colour. Null is no label. */
export function Tag({ category }: { category: { name: string; colour: string | null } | null }): ReactNode {
  return (
    <span className={`inline-flex max-w-full min-w-0 items-center gap-1.5 ${category ? '' : 'text-muted'}`}>
      <Dot colour={category?.colour} />
      <bdi className="truncate">{category?.name ?? 'Unlabelled'}</bdi>
    </span>
  );
}

/** A page's label, with who gave it if that was the model, or else the model's guess. */
export function LabelOrGuess({ page: { category, labelledBy, predicted } }: { page: Page }): ReactNode {
  const [shown, aside] = category
    ? [category, labelledBy === 'model' && 'by the model']
    : predicted?.noneOfThese
      ? [{ name: `${NONE}?`, colour: null }, null]
      : [
          predicted && { name: `${predicted.category.name}?`, colour: null },
          predicted && `${likelihood(predicted.confidence)}${predicted.unsure ? ', unsure' : ''}`,
        ];
  return (
    <span className="flex max-w-full min-w-0 items-center gap-1.5">
      <Tag category={shown} />
      {aside && <span className="shrink-0 text-muted tabular-nums">{aside}</span>}
    </span>
  );
}

/** What an input with `list="categories"` suggests. */
export function CategoryNames({ categories }: { categories: { name: string }[] }): ReactNode {
  return (
    <datalist id="categories">
      {categories.map(({ name }) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
