'use client';
import { RefreshCw, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, Unavailable } from '@/app/_client/api';
import { useAction } from '@/app/_client/hooks';
import { labelWithUndo, setDeletedWithUndo, type Label } from '@/app/_client/labels';
import { tell } from '@/app/_client/messages';
import { LabelPicker } from '@/app/_ui/label-picker';
import { Notice } from '@/app/_ui/status';
import type { Corpus, Page } from '@/lib/schemas';
import { counted, number } from '@/lib/quantities';

interface Props {
  corpus: Corpus;
  selected: Page[];
  onClear(): void;
  onChange?(): Promise<unknown>;
}

export function SelectionBar({ corpus, selected, onClear, onChange }: Props): ReactNode {
  const { pending, error, run } = useAction();
  const apply = (work: () => Promise<unknown>): void =>
    run(async () => {
      try {
        await work();
        onClear();
      } catch (error) {
        // A refused selection is out of date. One that never arrived can be sent again.
        if (!(error instanceof Unavailable)) onClear();
        throw error;
      } finally {
        await onChange?.();
      }
    });
  const label = (picked: Label | null): void => apply(() => labelWithUndo(corpus.id, selected, picked, onChange));
  const move = (deleted: boolean): void => apply(() => setDeletedWithUndo(corpus.id, selected, deleted, onChange));

  async function captureAgain(): Promise<void> {
    const body = { pages: selected.map(({ id }) => id) };
    const { pages } = await api<{ pages: number }>('POST', `/corpora/${corpus.id}/pages/capture`, body);
    const skipped = selected.length - pages;
    tell(
      `Capturing ${counted(pages, 'page')} again.${skipped > 0 ? ` Skipped ${counted(skipped, 'page')} with no URL.` : ''}`,
    );
  }

  const bar = 'card sticky bottom-4 z-20 border-edge p-2 shadow-xl';
  if (selected.length === 0)
    return (
      error && (
        <div className={bar}>
          <Notice tone="bad">{error}</Notice>
        </div>
      )
    );

  return (
    <section
      aria-label="Selection"
      className={`${bar} flex max-h-[45dvh] flex-wrap items-center gap-2 overflow-y-auto`}
    >
      <button className="button quiet" aria-label="Clear the selection" onClick={onClear}>
        <X aria-hidden />
      </button>
      <span role="status" className="font-medium">
        {number(selected.length)} selected
      </span>
      <LabelPicker categories={corpus.categories} disabled={pending} onPick={label} />
      <fieldset disabled={pending} className="ml-auto flex flex-wrap gap-1">
        <button className="button quiet" onClick={() => label(null)}>
          Take labels off
        </button>
        <button className="button quiet" onClick={() => apply(captureAgain)}>
          <RefreshCw aria-hidden /> {selected.some(({ rendered }) => rendered) ? 'Capture again' : 'Render'}
        </button>
        {selected.some(({ deleted }) => deleted) ? (
          <button className="button" onClick={() => move(false)}>
            Restore
          </button>
        ) : (
          <button className="button quiet danger" onClick={() => move(true)}>
            <Trash2 aria-hidden /> Delete
          </button>
        )}
      </fieldset>
      {error && (
        <div className="w-full">
          <Notice tone="bad">{error}</Notice>
        </div>
      )}
    </section>
  );
}
