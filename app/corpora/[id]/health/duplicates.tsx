import type { ReactNode } from 'react';
import { api } from '@/app/_client/api';
import { useAction } from '@/app/_client/hooks';
import { asSeen, tellDeleted } from '@/app/_client/labels';
import { tell } from '@/app/_client/messages';
import { PageCard } from '@/app/_ui/page-card';
import { Notice } from '@/app/_ui/status';
import { number, percent } from '@/lib/quantities';
import type { Health, Page } from '@/lib/schemas';

type Props = Health['duplicates'][number] & { curates: boolean; onChange(): Promise<unknown> };

/** One set of near-duplicates, with every page in sight. */
export function Duplicates({ pages, similarity, curates, onChange }: Props): ReactNode {
  const { pending, error, run } = useAction();
  const [{ corpusId }] = pages;
  const all = pages.length === 2 ? 'both' : `all ${number(pages.length)}`;
  const labelsDiffer = new Set(pages.map(({ category }) => category?.id)).size > 1;

  const keep = (kept: Page[]): void =>
    run(async () => {
      const others = pages.filter((page) => !kept.includes(page));
      try {
        await api('POST', `/corpora/${corpusId}/duplicates/settle`, {
          keep: kept.map(asSeen),
          delete: others.map(asSeen),
        });
      } finally {
        await onChange();
      }
      if (others.length > 0) tellDeleted(corpusId, others, true, onChange);
      else tell(`Kept ${all} pages. They will not be listed as near-duplicates again.`);
    });

  return (
    <li
      className={`flex min-w-0 flex-col gap-2 rounded-xl bg-sunken p-2 ${pages.length > 2 ? 'col-span-full' : 'col-span-2'}`}
    >
      <div className="flex flex-wrap items-center justify-between gap-2 pl-1">
        <p>
          {percent(similarity)} alike{labelsDiffer && <span className="text-warn">, but labelled differently</span>}
        </p>
        {curates && (
          <button className="button" disabled={pending} onClick={() => keep(pages)}>
            Keep {all}
          </button>
        )}
      </div>
      <Notice tone="bad">{error}</Notice>
      <div className={pages.length > 2 ? 'thumbnails' : 'grid grid-cols-2 gap-2'}>
        {pages.map((page) => (
          <div key={page.id} role="group" aria-label={page.name} className="flex min-w-0 flex-col gap-1.5">
            <PageCard page={page} />
            {curates && (
              <button className="button" disabled={pending} onClick={() => keep([page])}>
                Keep only this
              </button>
            )}
          </div>
        ))}
      </div>
    </li>
  );
}
