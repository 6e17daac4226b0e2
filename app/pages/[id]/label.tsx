'use client';
import type { ReactNode } from 'react';
import { useAction } from '@/app/_client/hooks';
import { saveLabels, type Label } from '@/app/_client/labels';
import { LabelOrGuess } from '@/app/_ui/category';
import { LabelPicker } from '@/app/_ui/label-picker';
import { Section } from '@/app/_ui/layout';
import { Notice } from '@/app/_ui/status';
import type { Category, Page } from '@/lib/schemas';

export function PageLabel({
  page,
  categories,
  curates,
}: {
  page: Page;
  categories: Category[];
  curates: boolean;
}): ReactNode {
  const { pending, error, run } = useAction();
  const label = (picked: Label | null): void => run(() => saveLabels(page.corpusId, [page], picked));
  return (
    <Section
      title="Label"
      hint={categories.find(({ id }) => id === page.category?.id)?.description}
      actions={
        curates &&
        page.category && (
          <button className="button quiet" disabled={pending} onClick={() => label(null)}>
            Take off
          </button>
        )
      }
    >
      {page.labelledBy === 'model' && (
        <p className="text-xs text-muted">
          This label is an accepted guess. It teaches nothing until a person chooses it.
        </p>
      )}
      {!page.category && page.predicted && curates && <LabelOrGuess page={page} />}
      {curates ? (
        <LabelPicker categories={categories} current={page.category?.id} disabled={pending} onPick={label} />
      ) : (
        <LabelOrGuess page={page} />
      )}
      <Notice tone="bad">{error}</Notice>
    </Section>
  );
}
